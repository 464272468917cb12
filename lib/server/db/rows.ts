import { columnOf, type NewRow, type TableName } from "./schema";
import { type Select, type Sql, sql } from "./sql";

function storedValue(column: string, value: unknown): unknown {
  if (typeof value === "number" && (column === "at" || column.endsWith("_at"))) return new Date(value).toISOString();
  return Buffer.isBuffer(value) ? `\\x${value.toString("hex")}` : value;
}

/** In JSON.stringify's output these are NUL and the lone surrogates, which no Postgres text can hold. */
const UNSTORABLE = /\\(?:\\|u0000|ud[89a-f][0-9a-f]{2})/g;

export const storableJson = (value: unknown): string =>
  JSON.stringify(value).replace(UNSTORABLE, (escaped) => (escaped === "\\\\" ? escaped : "\uFFFD"));

type FieldOfAny<Row> = Row extends unknown ? keyof Row : never;

/** TypeScript itself objects to a field too many only where it is written out, and not where a spread brings it. */
type Exactly<Table extends TableName, Row> = Row & {
  [Field in Exclude<FieldOfAny<Row>, FieldOfAny<NewRow<Table>>>]: never;
};

type RowsByTable<Rows> = {
  [Table in keyof Rows]: Table extends TableName
    ? Rows[Table] extends (infer Row)[]
      ? (NewRow<Table> & Exactly<Table, Row>)[]
      : never
    : unknown;
};

/** Checks as `insertRows` does, for rows that are gathered under their tables' names and inserted later. */
export const checkedRows = <Rows extends RowsByTable<Rows>>(rows: Rows): Rows => rows;

/** One statement for any number of rows. An absent field is stored as null, whatever the column's default. */
export function insertRows<Table extends TableName, Row extends NewRow<Table>>(
  table: Table,
  rows: readonly Exactly<Table, Row>[],
): Sql {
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
export function together<Row>(writes: Sql[], select: Select<Row> = sql`SELECT 1`): Select<Row> {
  const steps = writes.map((write, index) => sql`${sql.raw(`step${index}`)} AS (${write})`);
  return sql`WITH ${sql.join(steps)} ${select}`;
}
