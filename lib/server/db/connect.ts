import pg from "pg";
import { log } from "../log";
import { isReadOnly } from "./failures";
import { type PrismaClients, prismaClients } from "./prisma";
import { allowLongWork, type SilenceLimits, silenceAwareClient } from "./silence";
import type { Select } from "./sql";
import type { OpenDb, Queryable } from "./types";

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

async function query<Row>(client: pg.Pool | pg.PoolClient, { text, values }: Select<Row>): Promise<Row[]> {
  return (await client.query({ text, values, types })).rows;
}

async function transaction<T>(
  pool: pg.Pool,
  prismas: PrismaClients,
  work: (tx: Queryable) => Promise<T>,
  { isLong, begin }: { isLong: boolean; begin: string },
): Promise<T> {
  const client = await pool.connect();
  const endLongWork = isLong ? allowLongWork(client) : undefined;
  let isBroken = false;
  let hasEnded = false;
  let lent: ReturnType<PrismaClients["lend"]> | undefined;
  const connection = () => {
    // By now it may serve someone else.
    if (hasEnded) throw new Error("A transaction was used after its end.");
    return client;
  };
  const tx: Queryable = {
    query: async (statement) => query(connection(), statement),
    get prisma() {
      connection();
      lent ??= prismas.lend(connection);
      return lent.prisma;
    },
  };
  try {
    await client.query(begin);
    const result = await work(tx).finally(() => {
      hasEnded = true;
    });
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
    lent?.giveBack();
    client.release(isBroken);
  }
}

/** One pool, shared by Prisma and plain SQL. `silence` is for a database that is reached over a network. */
export function connect(config: pg.PoolConfig, silence?: SilenceLimits, schema?: string): OpenDb {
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
  const prismas = prismaClients(pool, schema);
  return {
    query: (statement) => query(pool, statement),
    get prisma() {
      return prismas.forPool();
    },
    transaction: (work, { isLong = false } = {}) =>
      transaction(pool, prismas, work, { isLong, begin: silence && !isLong ? BEGIN_WITH_IDLE_LIMIT : "BEGIN" }),
    async close() {
      await prismas.close();
      await pool.end();
    },
  };
}
