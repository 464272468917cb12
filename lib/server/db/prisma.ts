import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "./generated/client";

/** For the transactions that Prisma opens itself. Its 2 and 5 seconds can pass in waiting for the embedded database. */
const transactionOptions = { maxWait: 60_000, timeout: 60_000 };

interface AdapterError {
  meta?: { driverAdapterError?: { cause?: { originalCode?: string; originalMessage?: string } } };
}

/** Prisma wraps a Postgres error in a code and words of its own. Unwrapped, it is classed and logged as one from SQL. */
function rethrowOriginal(error: AdapterError): never {
  const { originalCode: code, originalMessage } = error.meta?.driverAdapterError?.cause ?? {};
  throw code ? Object.assign(new Error(originalMessage), { code }) : error;
}

const createClient = (adapter: PrismaPg) =>
  new PrismaClient({ adapter, transactionOptions, errorFormat: "minimal" }).$extends({
    query: { $allOperations: ({ query, args }) => query(args).catch(rethrowOriginal) },
  }) as unknown as PrismaClient;

/** Passes for a pool, which is all that Prisma's adapter takes, but uses the connection of an open transaction. */
class OneConnection extends pg.Pool {
  current?: () => pg.PoolClient;

  // biome-ignore lint/suspicious/noExplicitAny: only `any` suits every overload of pg's method.
  override query(statement: string | pg.QueryConfig | pg.Submittable): any {
    return this.current?.().query(statement as pg.QueryConfig);
  }
}

/** Where Prisma would open a transaction for a write of several statements, it stays in the one that is open. */
class InTransaction extends PrismaPg {
  override async connect() {
    const adapter = await super.connect();
    const ending = { options: { usePhantomQuery: true }, async commit() {}, async rollback() {} };
    adapter.startTransaction = async () => Object.assign(Object.create(adapter), ending);
    return adapter;
  }
}

function createLendable(schema: string | undefined) {
  const connection = new OneConnection();
  return { connection, prisma: createClient(new InTransaction(connection, { schema })) };
}

/**
 * One client for the pool, and others that are lent to transactions. Each is made on first use, so work that is all SQL
 * never loads the query compiler, as it would in `$transaction`.
 */
export function prismaClients(pool: pg.Pool, schema?: string) {
  let pooled: PrismaClient | undefined;
  const spare: ReturnType<typeof createLendable>[] = [];
  return {
    forPool(): PrismaClient {
      pooled ??= createClient(new PrismaPg(pool, { schema }));
      return pooled;
    },
    lend(connection: () => pg.PoolClient) {
      const lent = spare.pop() ?? createLendable(schema);
      lent.connection.current = connection;
      return { prisma: lent.prisma, giveBack: () => spare.push(lent) };
    },
    close: () => Promise.all([pooled, ...spare.map(({ prisma }) => prisma)].map((prisma) => prisma?.$disconnect())),
  };
}

export type PrismaClients = ReturnType<typeof prismaClients>;
