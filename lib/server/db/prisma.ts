import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "./generated/client";

/** For the transactions that Prisma opens itself. Its 2 and 5 seconds can pass in waiting for the embedded database. */
const transactionOptions = { maxWait: 60_000, timeout: 60_000 };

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

function createLendable() {
  const connection = new OneConnection();
  return { connection, prisma: new PrismaClient({ adapter: new InTransaction(connection), transactionOptions }) };
}

/**
 * One client for the pool, and others that are lent to transactions. Each is made on first use, so work that is all SQL
 * never loads the query compiler, as it would in `$transaction`.
 */
export function prismaClients(pool: pg.Pool) {
  let pooled: PrismaClient | undefined;
  const spare: ReturnType<typeof createLendable>[] = [];
  return {
    forPool(): PrismaClient {
      pooled ??= new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions });
      return pooled;
    },
    lend(connection: () => pg.PoolClient) {
      const lent = spare.pop() ?? createLendable();
      lent.connection.current = connection;
      return { prisma: lent.prisma, giveBack: () => spare.push(lent) };
    },
    close: () => Promise.all([pooled, ...spare.map(({ prisma }) => prisma)].map((prisma) => prisma?.$disconnect())),
  };
}

export type PrismaClients = ReturnType<typeof prismaClients>;
