import type { z } from "zod";
import { type Db, getDb } from "@/lib/server/db";
import { type Access, authorize, type Caller } from "@/lib/server/team/authorize";
import { auditExcerpts, type ExcerptsArea } from "@/lib/server/team/content";
import { releaseBody, SMALL_BODY_BYTES } from "./body-budget";
import { errorResponse } from "./error-response";
import { parseInput, parseJsonBody, parseQuery } from "./parse-input";
import { checkSite } from "./site";

const MAX_JSON_BYTES = 1024 * 1024;

type Schema = z.ZodType | undefined;
type Fields = z.ZodObject | undefined;
type Parsed<S extends Schema> = S extends z.ZodType ? z.output<S> : undefined;
type Answer<S extends Schema> = (S extends z.ZodType ? z.output<S> : unknown) | Response;

/** What a route takes and gives. The OpenAPI document and the types of the browser's calls come from these. */
export interface RouteSpec<
  A extends Access = Access,
  P extends Fields = Fields,
  Q extends Fields = Fields,
  B extends Schema = Schema,
  R extends Schema = Schema,
> {
  access: A;
  /** One line for the API reference. */
  summary?: string;
  /** Set it if the answer can quote sessions without `requireContent`, so that the audit log has the reading. */
  excerpts?: ExcerptsArea;
  params?: P;
  query?: Q;
  /** A JSON body of up to 1 MiB. Routes that take more, or another format, call `readBody` and name it in `consumes`. */
  body?: B;
  response?: R;
  consumes?: string[];
  /** Media types of a `Response` that the handler builds itself. */
  produces?: string[];
}

interface Input<P extends Schema, Q extends Schema, B extends Schema> {
  db: Db;
  request: Request;
  params: Parsed<P>;
  query: Parsed<Q>;
  body: Parsed<B>;
}

export interface RouteHandler<Spec = RouteSpec> {
  (request: Request): Promise<Response>;
  (request: Request, context: { params: Promise<unknown> }): Promise<Response>;
  spec: Spec;
}

/** Next compresses an answer that leaves the machine. It drops a handler's own Content-Encoding, so none may compress. */
function respond(answer: unknown, spec: RouteSpec): Response {
  if (answer instanceof Response) return answer;
  const json = JSON.stringify(answer ?? {});
  // Tests hold every answer to its published schema; production spares large lists the cost.
  if (process.env.NODE_ENV !== "production") spec.response?.parse(JSON.parse(json));
  return new Response(Buffer.from(json), { headers: { "content-type": "application/json" } });
}

/** Wraps every handler: checks the site and the caller, parses the input, and turns the result or error into JSON. */
export function route<
  A extends Access,
  P extends Fields = undefined,
  Q extends Fields = undefined,
  B extends Schema = undefined,
  R extends Schema = undefined,
>(
  spec: RouteSpec<A, P, Q, B, R>,
  handle: (input: Input<P, Q, B> & Caller<A>) => Answer<R> | Promise<Answer<R>>,
): RouteHandler<RouteSpec<A, P, Q, B, R>> {
  // Strangers must not be able to use up the memory that senders share.
  const maxJsonBytes = spec.access === "public" ? SMALL_BODY_BYTES : MAX_JSON_BYTES;

  async function run(request: Request, params: unknown): Promise<Response> {
    checkSite(request);
    const db = getDb();
    const caller = await authorize(db, request, spec.access);
    const input = {
      db,
      request,
      params: spec.params && parseInput(spec.params, params),
      query: spec.query && parseQuery(spec.query, request),
      body: spec.body && (await parseJsonBody(spec.body, request, maxJsonBytes)),
    } as Input<P, Q, B>;
    if (spec.excerpts && "viewer" in caller) await auditExcerpts(db, caller.viewer, spec.excerpts);
    return respond(await handle({ ...input, ...caller }), spec);
  }

  async function handler(request: Request, context?: { params: Promise<unknown> }): Promise<Response> {
    const response = await run(request, await context?.params).catch((error) => errorResponse(error, request));
    releaseBody(request);
    const headers = new Headers(response.headers);
    if (!headers.has("cache-control")) headers.set("cache-control", "no-store");
    headers.set("x-content-type-options", "nosniff");
    return new Response(response.body, { status: response.status, headers });
  }
  return Object.assign(handler, { spec });
}
