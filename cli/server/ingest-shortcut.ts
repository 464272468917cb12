import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { RouteHandler } from "@/lib/server/http";
import { postEvents, postHook, postLogs } from "@/lib/server/ingest/routes";

const HANDLERS = new Map<string, RouteHandler>([
  ["POST /api/v1/events", postEvents],
  ["POST /api/v1/hook", postHook],
  ["POST /v1/logs", postLogs],
]);

async function answer(handle: RouteHandler, incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const { method, url, headers } = incoming;
  const init = { method, headers, body: incoming, duplex: "half" } as object as RequestInit;
  const response = await handle(new Request(`http://localhost${url}`, init));
  const body = Buffer.from(await response.arrayBuffer());
  outgoing.writeHead(response.status, { ...Object.fromEntries(response.headers), "content-length": body.length });
  outgoing.end(body);
}

/** Calls the handlers that take records without Next's router, which costs more than storing a small batch does. */
export const withIngestShortcut =
  (next: RequestListener): RequestListener =>
  (incoming, outgoing) => {
    const handle = HANDLERS.get(`${incoming.method} ${incoming.url}`);
    if (handle) answer(handle, incoming, outgoing).catch((error) => outgoing.destroy(error));
    else next(incoming, outgoing);
  };
