import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { type Db, join, type Queryable, raw, sql } from "@/lib/server/db";
import { appliedMigrations } from "@/lib/server/db/migrate";
import { identifier, listTables, ownersTableIn, type Table } from "@/lib/server/db/tables";
import { countSessions } from "@/lib/server/store/count-sessions";
import { type BackupSummary, FORMAT } from "./format";

/** A row with payloads or compressed facts can be megabytes. */
const ROWS_PER_FETCH = { binary: 16, plain: 1000 };

/** With these, whoever reads a backup could sign in to the running server, or a used link would work again. */
const SIGN_IN_TABLES = new Set(["cookie_secret", "browser_sessions", "verifications", "sign_in_attempts", "links"]);

/** In hex, payloads would take twice the bytes and hardly compress. Postgres reads either form back. */
const textOf = (table: string, column: string) =>
  table === "payload_groups" && column === "lines" ? sql`encode(lines, 'escape')` : sql`${identifier(column)}::text`;

async function* readRows(tx: Queryable, { name, columns }: Table): AsyncGenerator<string[]> {
  const values = join(columns.map((column) => textOf(name, column.name)));
  const count = ROWS_PER_FETCH[columns.some(({ type }) => type === "bytea") ? "binary" : "plain"];
  await tx.query(
    sql`DECLARE backup NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS line FROM ${identifier(name)}`,
  );
  for (;;) {
    const rows = await tx.query<{ line: string }>(raw(`FETCH ${count} FROM backup`));
    if (rows.length === 0) break;
    yield rows.map((row) => row.line);
  }
  await tx.query(sql`CLOSE backup`);
}

async function* backupText(tx: Queryable, tables: Table[], createdAt: string): AsyncGenerator<string> {
  const line = (value: object) => `${JSON.stringify(value)}\n`;
  yield line({ format: FORMAT, createdAt, migrations: [...(await appliedMigrations(tx)).keys()] });
  let rows = 0;
  for (const table of tables) {
    if (SIGN_IN_TABLES.has(table.name)) continue;
    yield line({ table: table.name, columns: table.columns.map((column) => column.name) });
    for await (const lines of readRows(tx, table)) {
      rows += lines.length;
      yield `${lines.join("\n")}\n`;
    }
  }
  yield line({ end: true, rows });
}

/** Writes the data as of one moment, in bounded memory. */
export function writeBackup(db: Db, output: Writable, now: Date): Promise<BackupSummary> {
  return db.transaction(
    async (tx) => {
      await tx.query(sql`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`);
      const tables = await listTables(tx);
      const summary = { createdAt: now.toISOString(), sessions: await countSessions(tx, ownersTableIn(tables)) };
      // Compressing takes most of the time, even at this level.
      await pipeline(backupText(tx, tables, summary.createdAt), createGzip({ level: 1 }), output);
      return summary;
    },
    { isLong: true },
  );
}
