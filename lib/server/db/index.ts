export { coalesce } from "./coalesce";
export { getDb } from "./current";
export { queryOne } from "./query-one";
export { empty, join, raw, type Sql, sql } from "./sql";
export type { Db, Queryable } from "./types";
