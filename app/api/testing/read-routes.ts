import { z } from "zod";
import { type Db, sql } from "@/lib/server/db";
import type { Endpoint } from "@/lib/server/http/openapi";
import { type CallOptions, call } from "@/lib/server/http/testing/call";
import { listRecordKeys, readSpans } from "@/lib/server/store";
import { listEndpoints } from "../routes";
import { SEARCH_WORD } from "./marked-records";

/** A value for each path parameter. */
export type Ids = Record<string, string>;

export const reads = (await listEndpoints()).filter(
  ({ method, handler }) => method === "GET" && ["read", "self"].includes(handler.spec.access),
);

/** Values for the query fields that a route cannot do without. */
const REQUIRED_VALUES = { q: SEARCH_WORD, rule: "Bash", key: "Bash", month: "2027-01" };

/** The route as it comes, for one session, and with each choice of each of its query fields in turn. */
export function requestsFor({ path, handler }: Endpoint, ids: Ids): CallOptions[] {
  const schema = z.toJSONSchema(handler.spec.query ?? z.object({}), { io: "input", unrepresentable: "any" });
  const fields = Object.entries(schema.properties ?? {});
  const base = Object.fromEntries(
    fields.flatMap(([name, field]) => {
      if (name === "limit") return [[name, field.maximum]];
      return schema.required?.includes(name) ? [[name, field.enum?.[0] ?? REQUIRED_VALUES[name]]] : [];
    }),
  );
  const choices = fields.flatMap(([name, field]) =>
    (field.enum ?? (name === "session" ? [ids.id] : [])).map((value) => ({ [name]: value })),
  );
  const params = Object.fromEntries([...path.matchAll(/\{(.+?)\}/g)].map(([, name]) => [name, ids[name]]));
  return [{}, ...choices].map((choice) => ({ params, query: { ...base, ...choice } }));
}

/** A stream never ends, so it is read up to its first message. */
export async function textOf(db: Db, response: Response): Promise<string> {
  if (response.headers.get("content-type") !== "text/event-stream") return response.text();
  await db.query(sql`UPDATE sessions SET derived_at = ${new Date()}`);
  let text = "";
  for await (const chunk of response.body) {
    text += Buffer.from(chunk);
    if (text.includes("data:")) break;
  }
  return text;
}

export async function answersOf(db: Db, endpoint: Endpoint, ids: Ids, token: string) {
  const all = [];
  for (const request of requestsFor(endpoint, ids)) {
    const response = await call(endpoint.handler, { ...request, token });
    all.push({ query: request.query, status: response.status, text: await textOf(db, response) });
  }
  return all;
}

/** What every route says of a session, and of each of its spans and blocks. */
export async function allAnswersOn(db: Db, id: string, token: string) {
  const spans = (await readSpans(db, id, { from: 0, to: 1000 })).flatMap((segment) => segment.spans);
  const events = await listRecordKeys(db, id, sql`source = 'hook'`);
  const all = [];
  for (const endpoint of reads) {
    const subjects = endpoint.path.includes("{spanId}")
      ? spans.map((span) => ({ id, spanId: span.id }))
      : endpoint.path.includes("{blockId}")
        ? spans.flatMap(({ blockId }) => (blockId ? { id, blockId } : []))
        : endpoint.path.includes("{eventId}")
          ? events.map((event) => ({ id, eventId: event.id }))
          : [{ id }];
    for (const ids of subjects) {
      for (const answer of await answersOf(db, endpoint, ids, token)) all.push({ path: endpoint.path, ...answer });
    }
  }
  return all;
}
