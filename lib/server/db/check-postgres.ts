import { queryOne } from "./query-one";
import { sql } from "./sql";
import type { Queryable } from "./types";

const OLDEST_VERSION = 15;
/** SQL_ASCII, the default on a machine without a locale, keeps UTF-8 as it comes. */
const ENCODINGS = ["UTF8", "SQL_ASCII"];

interface Facts {
  version: number;
  encoding: string;
  mayCreate: boolean | null;
  /** Null if no schema of the search path exists. */
  schema: string | null;
  user: string;
  database: string;
}

const FACTS = sql`
  SELECT current_setting('server_version_num')::int / 10000 AS version, current_setting('server_encoding') AS encoding,
    has_schema_privilege(current_schema(), 'CREATE') AS "mayCreate", quote_ident(current_schema()) AS schema,
    quote_ident(current_user) AS "user", quote_ident(current_database()) AS database`;

export function problemWith({ version, encoding, mayCreate, schema, user, database }: Facts): string | null {
  if (version < OLDEST_VERSION) return `The Postgres server is version ${version}. Use ${OLDEST_VERSION} or later.`;
  if (!ENCODINGS.includes(encoding)) {
    return (
      `The database ${database} is encoded as ${encoding}, which cannot hold every prompt. Make another:\n` +
      `  CREATE DATABASE NAME OWNER ${user} ENCODING 'UTF8' TEMPLATE template0;\n` +
      "`hookscope backup` and `hookscope restore` move any data to it."
    );
  }
  if (mayCreate) return null;
  if (schema === null) {
    return (
      `The search_path of the Postgres user ${user} names no schema of ${database} that it may use. Make one:\n` +
      `  CREATE SCHEMA NAME AUTHORIZATION ${user};`
    );
  }
  return (
    `The Postgres user ${user} may not create tables in ${database}. As an administrator, run:\n` +
    `  ALTER ${schema === "public" ? `DATABASE ${database}` : `SCHEMA ${schema}`} OWNER TO ${user};`
  );
}

/** Refuses a Postgres server that would fail later, and with a worse message. */
export async function checkPostgres(db: Queryable): Promise<void> {
  const problem = problemWith(await queryOne<Facts>(db, FACTS));
  if (problem) throw new Error(problem);
}
