import type { z } from "zod";
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from "zod-openapi";
import { errorSchema } from "@/lib/model/api/error";
import type { Access } from "@/lib/server/team/authorize";
import type { RouteHandler } from "./route";

export interface Endpoint {
  method: string;
  /** As OpenAPI writes it: `/api/v1/sessions/{id}`. */
  path: string;
  handler: RouteHandler;
}

const WHO_MAY_CALL: Record<Access, string> = {
  public: "Needs no sign-in.",
  ingest: "Needs an ingest token.",
  download: "Needs an ingest token.",
  read: "Needs a read token or a browser session.",
  self: "Needs a browser session or the server's own token.",
  owner: "Needs an owner's browser session or the server's own token. An owner's read token can GET.",
};

function content(schema: z.ZodType | undefined, otherTypes: string[] = []) {
  if (!schema && otherTypes.length === 0) return undefined;
  return {
    ...Object.fromEntries(otherTypes.map((type) => [type, {}])),
    ...(schema && { "application/json": { schema } }),
  };
}

function describe({ method, path, handler: { spec } }: Endpoint): ZodOpenApiOperationObject {
  const body = content(spec.body, spec.consumes);
  return {
    operationId: `${method.toLowerCase()}${path.replace(/^\/api(\/v1)?/, "").replace(/\W+(\w?)/g, (_, letter) => letter.toUpperCase())}`,
    summary: spec.summary,
    description: WHO_MAY_CALL[spec.access],
    tags: path.replace(/^(\/api)?(\/v1)?\//, "").split("/", 1),
    security: spec.access === "public" ? [] : [{ token: [] }],
    requestParams: { ...(spec.params && { path: spec.params }), ...(spec.query && { query: spec.query }) },
    requestBody: body && { required: true, content: body },
    responses: {
      200: { description: "Success", content: content(spec.response, spec.produces) },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

/** An OpenAPI 3.1 document, from the same schemas that check the requests. */
export function openApiDocument(endpoints: Endpoint[], { version, origin }: { version: string; origin: string }) {
  const paths: ZodOpenApiPathsObject = {};
  for (const endpoint of endpoints) {
    paths[endpoint.path] = { ...paths[endpoint.path], [endpoint.method.toLowerCase()]: describe(endpoint) };
  }
  return createDocument({
    openapi: "3.1.0",
    info: { title: "Hookscope", version },
    servers: [{ url: origin }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { Error: { description: "A refusal or failure", content: content(errorSchema) } },
    },
  });
}
