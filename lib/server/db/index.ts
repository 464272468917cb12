export { coalesce } from "./coalesce";
export { columns, computed, countAs, orNull } from "./columns";
export { getDb } from "./current";
export { queryOne } from "./query-one";
export type { NewRow, Row } from "./schema";
export { empty, join, type RowOf, raw, type Select, type Sql, sql } from "./sql";
export type { Db, Queryable } from "./types";
