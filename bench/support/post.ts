import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { RecordLine } from "@/lib/model/record";
import { elapsedMs, inParallel } from "./timing";

const CONNECTIONS = 8;
const BATCH_EVENTS = 500;

/** Bodies are built before the clock starts. */
export function toBatches(lines: Iterable<RecordLine>, size = BATCH_EVENTS): Buffer[] {
  const bodies: Buffer[] = [];
  const batch: string[] = [];
  const close = () => bodies.push(Buffer.from(batch.splice(0).join("\n")));
  for (const line of lines) if (batch.push(JSON.stringify(line)) === size) close();
  if (batch.length > 0) close();
  return bodies;
}

/** Posts over kept-alive connections, as a collector does. `fetch` would cost the sender more than a bare server spends. */
export class Poster {
  readonly #agent: Agent;

  constructor(
    readonly url: string,
    readonly headers: Record<string, string>,
    connections = CONNECTIONS,
  ) {
    this.#agent = new Agent({ keepAlive: true, maxSockets: connections });
  }

  async deliver(body: Buffer): Promise<void> {
    const options = { method: "POST", agent: this.#agent, headers: { "content-length": body.length, ...this.headers } };
    const status = await new Promise<number | undefined>((resolve, reject) => {
      request(this.url, options, (response) => response.resume().on("end", () => resolve(response.statusCode)))
        .on("error", reject)
        .end(body);
    });
    if (status === 429) return sleep(100).then(() => this.deliver(body));
    if (status !== 200) throw new Error(`${this.url} answered ${status}`);
  }

  close(): void {
    this.#agent.destroy();
  }
}

export function timePosts(poster: Poster, bodies: Buffer[]): Promise<number> {
  return elapsedMs(() => inParallel(bodies, CONNECTIONS, (body) => poster.deliver(body))).finally(() => poster.close());
}
