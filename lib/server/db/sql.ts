import { empty, join, raw, type Sql, sqltag } from "@prisma/client/runtime/client";

export { empty, join, raw, type Sql };

declare const row: unique symbol;

/** SQL that knows the type of its rows: a select list, or a statement that holds one. */
export interface Select<Row> extends Sql {
  readonly [row]?: Row;
}

/** The row that the select lists among these values add up to. */
type RowIn<Values> = Values extends [infer First, ...infer Rest]
  ? (typeof row extends keyof First ? RowOf<First> : unknown) & RowIn<Rest>
  : unknown;

export type RowOf<Statement> = Statement extends Select<infer Row> ? Row : never;

/** `Prisma.sql`: every value becomes a bound parameter, and fragments nest. */
export const sql = Object.assign(
  <Values extends unknown[]>(strings: readonly string[], ...values: Values) =>
    sqltag(strings, ...values) as unknown extends RowIn<Values> ? Sql : Select<RowIn<Values>>,
  { join, raw, empty },
);
