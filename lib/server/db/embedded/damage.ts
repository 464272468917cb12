import pg from "pg";
import { messageOf } from "@/lib/common/errors";
import { sql } from "../sql";
import { identifier, listTables } from "../tables";
import type { Queryable } from "../types";
import { embeddedLayout } from "./layout";

/** The embedded database does not open, or fails at what a sound one does. */
export class UnusableDatabase extends Error {
  /** What a Postgres server gives while it cannot take connections, so that senders are told to retry. */
  readonly code = "57P03";

  constructor(
    home: string,
    readonly reason: string,
  ) {
    const { folder, data } = embeddedLayout(home);
    super(
      `Cannot use the database in ${folder}: ${reason}.\n` +
        "If the disk has room and this account may write there, its files are damaged. With the server stopped:\n" +
        "  - Run `hookscope restore FILE --replace` with your latest backup. It keeps the damaged files aside.\n" +
        `  - Without a backup, move ${data} elsewhere, run \`hookscope start\`,\n` +
        "    and `hookscope import --again` to bring back the sessions that still have transcripts.",
    );
  }
}

/** Adds what to do if the embedded database refused one of Hookscope's own statements, or died of it. */
export function explainFailure(location: { home: string; databaseUrl?: string | undefined }, error: unknown): unknown {
  const isDatabases = error instanceof pg.DatabaseError || /^Connection terminated/.test(messageOf(error));
  return isDatabases && !location.databaseUrl ? new UnusableDatabase(location.home, messageOf(error)) : error;
}

/** Throws on a table that is damaged within its first `rows`, or anywhere. */
export async function readEachTable(db: Queryable, rows: number | null = null): Promise<void> {
  for (const { name } of await listTables(db))
    await db.query(sql`SELECT count(ctid) FROM (SELECT ctid FROM ${identifier(name)} LIMIT ${rows}) AS head`);
}
