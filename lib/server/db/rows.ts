import { type Sql, sql } from ".";

const columns = new Map<string, string>();

function columnOf(field: string): string {
  const column = columns.get(field) ?? field.replace(/[A-Z]|(?<=[a-z])\d/g, (start) => `_${start.toLowerCase()}`);
  columns.set(field, column);
  return column;
}

function storedValue(column: string, value: unknown): unknown {
  if (typeof value === "number" && (column === "at" || column.endsWith("_at"))) return new Date(value).toISOString();
  return Buffer.isBuffer(value) ? `\\x${value.toString("hex")}` : value;
}

/** In JSON.stringify's output these are NUL and the lone surrogates, which no Postgres text can hold. */
const UNSTORABLE = /\\(?:\\|u0000|ud[89a-f][0-9a-f]{2})/g;

export const storableJson = (value: unknown): string =>
  JSON.stringify(value).replace(UNSTORABLE, (escaped) => (escaped === "\\\\" ? escaped : "\uFFFD"));

/** One statement for any number of rows. Fields are the columns in camel case, with times in epoch milliseconds. */
export function insertRows(table: string, rows: readonly object[]): Sql {
  const stored = rows.map((row) => {
    const record: Record<string, unknown> = {};
    for (const [field, value] of Object.entries(row)) {
      if (value === undefined) continue;
      const column = columnOf(field);
      record[column] = storedValue(column, value);
    }
    return record;
  });
  const name = sql.raw(table);
  return sql`INSERT INTO ${name} SELECT * FROM json_populate_recordset(NULL::${name}, ${storableJson(stored)}::json)`;
}

/** Runs writes that do not depend on each other as one statement: one round trip, and all or nothing. */
export function together(writes: Sql[], select: Sql = sql`SELECT 1`): Sql {
  const steps = writes.map((write, index) => sql`${sql.raw(`step${index}`)} AS (${write})`);
  return sql`WITH ${sql.join(steps)} ${select}`;
}
