import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { postEvents } from "@/lib/server/ingest/events-route";

async function answer(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const { method, url, headers } = incoming;
  const init = { method, headers, body: incoming, duplex: "half" } as object as RequestInit;
  const response = await postEvents(new Request(`http://localhost${url}`, init));
  const body = Buffer.from(await response.arrayBuffer());
  outgoing.writeHead(response.status, { ...Object.fromEntries(response.headers), "content-length": body.length });
  outgoing.end(body);
}

/**
 * Hands the collectors' batches to their route without Next's router, which the target for ingest cannot afford. With
 * the router, the server's CPU time goes from 56 to 64 ms for a batch of 500, and from 1.8 to 2.6 ms for one of 3.
 */
export const withIngestShortcut =
  (next: RequestListener): RequestListener =>
  (incoming, outgoing) => {
    if (incoming.method !== "POST" || incoming.url !== "/api/v1/events") next(incoming, outgoing);
    else answer(incoming, outgoing).catch((error) => outgoing.destroy(error));
  };
