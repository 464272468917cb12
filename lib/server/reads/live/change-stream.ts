import type { Queryable } from "@/lib/server/db";
import { watchChanges } from "./watch-changes";

/** Well inside the minute after which nginx drops a silent connection. */
const HEARTBEAT_MS = 20_000;
/** The browser then connects again, and is checked again: a person who has lost access stops hearing. */
const LIFETIME_MS = 5 * 60_000;

const HEADERS = {
  "content-type": "text/event-stream",
  // Compression and nginx would each hold messages back.
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};

/** Server-sent events, each a `Change`. */
export function changeStream(db: Queryable, behindMs: number): Response {
  let release = () => {};
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const send = (line: string) => controller.enqueue(Buffer.from(`${line}\n\n`));
      const unwatch = watchChanges(db, behindMs, (change) => send(`data: ${JSON.stringify(change)}`));
      const heartbeat = setInterval(() => send(":"), HEARTBEAT_MS).unref();
      const lifetime = setTimeout(() => {
        release();
        controller.close();
      }, LIFETIME_MS).unref();
      release = () => {
        unwatch();
        clearInterval(heartbeat);
        clearTimeout(lifetime);
      };
      send("retry: 1000");
    },
    cancel: () => release(),
  });
  return new Response(body, { headers: HEADERS });
}
