import { setTimeout as sleep } from "node:timers/promises";
import { Product } from "@/e2e/support/product";
import type { Page } from "@/lib/model/api/page";
import { MAX_PAGE_ITEMS } from "@/lib/model/limits";
import type { RecordLine } from "@/lib/model/record";
import { sql } from "@/lib/server/db";
import { IS_AT_REST } from "@/lib/server/reads/search/sign-segments";
import { createServerDatabase } from "@/lib/server/testing/server-database";
import { Poster, timePosts, toBatches } from "./post";
import type { Row } from "./report";
import { elapsedMs, medianMs } from "./timing";
import { cpuMsWithChildren } from "./usage";

export interface Options {
  seed: number;
  events: number;
  historyMb: number;
  /** Shrinks the loads that `events` and `historyMb` do not set. */
  scale: number;
  /** A Postgres server on which to make scratch databases. */
  database?: string;
}

/** Rows that share a server and its data. */
export type Suite = (subject: Subject, options: Options) => AsyncGenerator<Row>;

const READ_RUNS = 15;
/** Asking more often would add to the time that is measured. */
const SELDOM_MS = 500;

/** The built product on a scratch home, with the ways in which the suites load and time it. */
export class Subject extends Product {
  readonly #cleanups: (() => unknown)[] = [];

  onDispose(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
  }

  /** An empty home with an embedded database, which is removed with this one. */
  another(): Product {
    const other = new Product();
    this.onDispose(() => other.dispose());
    return other;
  }

  override async dispose(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0)) await cleanup();
    await super.dispose();
  }

  /** Every item of a list, and the bytes that it takes before compression. */
  async readAll<Item>(route: string): Promise<{ items: Item[]; bytes: number }> {
    const all = { items: [] as Item[], bytes: 0 };
    for (let query: string | null = ""; query !== null; ) {
      const body = Buffer.from(await this.get(`${route}?limit=${MAX_PAGE_ITEMS}${query}`));
      const { items, nextCursor }: Page<Item> = JSON.parse(body.toString());
      all.items.push(...items);
      all.bytes += body.length;
      query = nextCursor && `&cursor=${encodeURIComponent(nextCursor)}`;
    }
    return all;
  }

  collector(connections?: number): Poster {
    const headers = { authorization: `Bearer ${this.token}`, "content-type": "application/x-ndjson" };
    return new Poster(`${this.url}/api/v1/events`, headers, connections);
  }

  async sendTimed(lines: Iterable<RecordLine>): Promise<{ acknowledgedMs: number; derivedMs: number }> {
    const acknowledgedMs = await timePosts(this.collector(), toBatches(lines));
    return { acknowledgedMs, derivedMs: acknowledgedMs + (await elapsedMs(() => this.settled())) };
  }

  /** The CPU time that the server and its embedded database spend until all that `work` causes is derived. */
  async cpuMsFor(work: () => Promise<unknown>): Promise<number> {
    const startMs = cpuMsWithChildren(this.process?.pid);
    await work();
    await this.settled(SELDOM_MS);
    return cpuMsWithChildren(this.process?.pid) - startMs;
  }

  async untilListed(sessionIds: string[], everyMs = 100): Promise<void> {
    for (const id of sessionIds) while (!(await this.fetch(`/api/v1/sessions/${id}`)).ok) await sleep(everyMs);
  }

  /** Waits for search's signatures, which are made in the background. Those of live sessions come later still. */
  async signed(): Promise<void> {
    const unsigned = sql`SELECT FROM search_segments WHERE signature IS NULL AND ${IS_AT_REST} LIMIT 1`;
    await this.withDb(async (db) => {
      while ((await db.query(unsigned)).length > 0) await sleep(100);
    });
  }

  /** Reads the whole answer, and fails unless it is a success. */
  async get(route: string, token = this.token): Promise<ArrayBuffer> {
    const response = await this.fetch(route, { headers: { authorization: `Bearer ${token}` } });
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${await response.text()}`);
    return response.arrayBuffer();
  }

  readMs(route: string, { runs = READ_RUNS, token = this.token } = {}): Promise<number> {
    return medianMs(runs, () => this.get(route, token));
  }

  /** Tables, indexes and dead rows, but not the write-ahead log. */
  async databaseBytes(): Promise<number> {
    const query = sql`SELECT pg_database_size(current_database()) AS bytes`;
    const [row] = await this.withDb((db) => db.query<{ bytes: number }>(query));
    return row?.bytes ?? Number.NaN;
  }
}

/** Runs a suite on a server and a database of its own, and removes both. */
export async function* runSuite(suite: Suite, options: Options): AsyncGenerator<Row> {
  const scratch = options.database ? await createServerDatabase(options.database) : undefined;
  const subject = new Subject({ env: scratch && { HOOKSCOPE_DATABASE_URL: scratch.config.connectionString } });
  const remove = () => subject.dispose().then(() => scratch?.drop());
  const interrupt = () => remove().finally(() => process.exit(130));
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    yield* suite(await subject.start(), options);
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    await remove();
  }
}
