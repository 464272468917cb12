import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { log } from "../log";
import { isReadOnly } from "./failures";
import { PrismaClient } from "./generated/client";
import { allowLongWork, type SilenceLimits, silenceAwareClient } from "./silence";
import type { Sql } from "./sql";
import type { OpenDb, Queryable } from "./types";

/** In place of Prisma's 2 and 5 seconds, which a transaction can spend just waiting for the embedded database. */
const PRISMA_TRANSACTION_MS = 60_000;
/** A transaction whose process or network has gone would keep its locks. LOCAL, so that PgBouncer passes it to nobody. */
const BEGIN_WITH_IDLE_LIMIT = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '60s'";
const { INT8, NUMERIC, DATE } = pg.types.builtins;
const INT8_ARRAY = 1016;
const NUMERIC_ARRAY = 1231;

const types = new pg.TypeOverrides();
const parseNumbers = pg.types.getTypeParser(NUMERIC_ARRAY as typeof NUMERIC);
types.setTypeParser(INT8, Number);
types.setTypeParser(NUMERIC, Number);
types.setTypeParser(INT8_ARRAY, parseNumbers);
// pg would make it midnight in this process's zone.
types.setTypeParser(DATE, String);

function queryable(client: pg.Pool | pg.PoolClient): Queryable {
  return {
    async query<T>({ text, values }: Sql) {
      return (await client.query({ text, values, types })).rows as T[];
    },
  };
}

async function transaction<T>(
  pool: pg.Pool,
  work: (tx: Queryable) => Promise<T>,
  { isLong, begin }: { isLong: boolean; begin: string },
): Promise<T> {
  const client = await pool.connect();
  const endLongWork = isLong ? allowLongWork(client) : undefined;
  let isBroken = false;
  try {
    await client.query(begin);
    const result = await work(queryable(client));
    const { command } = await client.query("COMMIT");
    // Postgres answers COMMIT with a silent rollback when `work` has swallowed a failed statement.
    if (command !== "COMMIT") throw new Error("The transaction was rolled back after a failed statement.");
    return result;
  } catch (error) {
    // A connection stays read-only after the database has ceased to be, or has moved to another server.
    isBroken = isReadOnly(error);
    await client.query("ROLLBACK").catch(() => {
      isBroken = true;
    });
    throw error;
  } finally {
    endLongWork?.();
    client.release(isBroken);
  }
}

/** One pool, shared by Prisma and plain SQL. `silence` is for a database that is reached over a network. */
export function connect(config: pg.PoolConfig, silence?: SilenceLimits): OpenDb {
  const pool = new pg.Pool({
    application_name: "hookscope",
    // Prisma's adapter reads and writes times as if the session were in UTC. PgBouncer tracks this one setting.
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
    Client: silence && silenceAwareClient(config, silence),
    ...config,
  });
  pool.on("error", (err) => log.warn({ err }, "lost an idle database connection"));
  // A connection that drops between two statements of a transaction must fail the next one, not the process.
  pool.on("connect", (client) => client.on("error", () => {}));
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: PRISMA_TRANSACTION_MS, timeout: PRISMA_TRANSACTION_MS },
  });
  return {
    ...queryable(pool),
    prisma,
    transaction: (work, { isLong = false } = {}) =>
      transaction(pool, work, { isLong, begin: silence && !isLong ? BEGIN_WITH_IDLE_LIMIT : "BEGIN" }),
    async close() {
      await prisma.$disconnect();
      await pool.end();
    },
  };
}
