import type { PrismaClient } from "./generated/client";
import type { Select } from "./sql";

/** The database, or a transaction in it. */
export interface Queryable {
  /** The models alone. `Db.transaction` takes the place of `$transaction`, and `query` that of `$queryRaw`. */
  prisma: Omit<PrismaClient, `$${string}`>;
  /** Buffers are sent as binary. `bigint` and `numeric` come back as numbers, and `date` as `2027-01-02`. */
  query<Row>(statement: Select<Row>): Promise<NoInfer<Row>[]>;
}

export interface Db extends Queryable {
  /**
   * Use only `tx` inside `work`, as the linter insists: the embedded database serves nobody else meanwhile. With `isLong`
   * it may pause for any time on a Postgres server, and outlasts a longer loss of the network.
   */
  transaction<T>(work: (tx: Queryable) => Promise<T>, options?: { isLong?: boolean }): Promise<T>;
}

export interface OpenDb extends Db {
  close(): Promise<void>;
}
