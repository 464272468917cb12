import type { Select } from "./sql";
import type { Queryable } from "./types";

/** For a statement that always gives a row, such as an aggregate or an upsert. */
export async function queryOne<Row>(db: Queryable, statement: Select<Row>): Promise<NoInfer<Row>> {
  const [row] = await db.query(statement);
  if (row === undefined) throw new Error("A statement that always gives a row gave none.");
  return row;
}
