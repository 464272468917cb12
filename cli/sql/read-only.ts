import pg from "pg";
import { codeOf, messageOf } from "@/lib/common/errors";
import { bridgePoolConfig } from "@/lib/server/db/embedded/socket-config";
import { serverConfig } from "@/lib/server/db/server-config";
import { LEAVE_NOTHING, MAX_RESULT_BYTES, MAX_RESULT_ROWS, RESULT_TOO_LARGE } from "@/lib/server/db/user-query";

/** Each value as Postgres prints it. */
export interface Result {
  fields: Pick<pg.FieldDef, "name" | "dataTypeID">[];
  rows: (string | null)[][];
  /** History is being derived again, as after an upgrade. */
  isRebuilding?: boolean;
}

export interface Query {
  text: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Comments nest in Postgres, so one that holds another does not match. */
const BEFORE_FIRST_WORD = /^(?:[\s(]|--[^\r\n]*[\r\n]|\/\*(?:(?!\/\*|\*\/).)*\*\/)*/s;
const READING_WORD = /^(select|with|values|table|explain|show)\b/i;

/** A read-only transaction alone would still run COMMIT, COPY to a file, CHECKPOINT or PREPARE. */
export function refuseUnlessQuery(text: string): void {
  if (text.includes("\0")) throw new Error("The query holds a NUL character.");
  if (READING_WORD.test(text.replace(BEFORE_FIRST_WORD, ""))) return;
  throw new Error("Only a read-only query can run. Begin it with SELECT, WITH, VALUES, TABLE, EXPLAIN or SHOW.");
}

/** Stops a query whose client has gone. A server on Windows cannot. */
const ON_SERVER = `DO $$ BEGIN SET LOCAL client_connection_check_interval = 500;
  EXCEPTION WHEN invalid_parameter_value THEN END $$`;
/** Some of a superuser's functions write even in a read-only transaction. */
const ON_EMBEDDED = "SET LOCAL ROLE pg_read_all_data";

const ANY_REBUILD = "SELECT FROM figures.pending WHERE is_rebuild LIMIT 1";

/** Hangs up as soon as a result is too large, so that the rest takes no memory. */
function limitResult({ connection }: pg.Client): void {
  let [bytes, rows] = [0, 0];
  const refuse = () => connection.stream.destroy(new Error(RESULT_TOO_LARGE));
  connection.stream.on("data", ({ length }) => {
    bytes += length;
    if (bytes > MAX_RESULT_BYTES) refuse();
  });
  connection.on("dataRow", () => ++rows === MAX_RESULT_ROWS + 1 && refuse());
}

async function read(config: pg.ClientConfig, setUp: string, { text, timeoutMs, signal }: Query): Promise<Result> {
  signal?.throwIfAborted();
  const client = new pg.Client({
    application_name: "hookscope sql",
    types: { getTypeParser: () => String },
    // The rollback travels with the query, so the embedded database does not wait for this process to read the rows.
    pipeline: true,
    ...config,
  });
  // A lost connection also fails the query that runs.
  client.on("error", () => {});
  const hangUp = () => client.connection.stream.destroy();
  signal?.addEventListener("abort", hangUp);
  try {
    await client.connect().catch((error) => {
      throw new Error(`Cannot connect to the database: ${messageOf(error) || codeOf(error)}.`);
    });
    await client.query(`BEGIN READ ONLY; SET LOCAL statement_timeout = ${timeoutMs};
      SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; ${setUp}`);
    limitResult(client);
    // The extended protocol takes one statement and no more.
    const query = { text, rowMode: "array", queryMode: "extended" } as const;
    const [result, , rebuilds] = await Promise.allSettled([
      client.query(query),
      client.query(LEAVE_NOTHING),
      client.query(ANY_REBUILD),
    ]);
    if (result.status === "rejected") throw result.reason;
    const { fields, rows } = result.value;
    if (rows.length > MAX_RESULT_ROWS) throw new Error(RESULT_TOO_LARGE);
    return { fields, rows, isRebuilding: rebuilds.status === "fulfilled" && rebuilds.value.rows.length > 0 };
  } finally {
    signal?.removeEventListener("abort", hangUp);
    await client.end();
  }
}

export const readServer = async (databaseUrl: string, query: Query) =>
  read((await serverConfig(databaseUrl)).config, ON_SERVER, query);

/** The bridge takes its limit from the connection, since Postgres's own timer never fires there. */
export const readEmbedded = (socketFile: string, query: Query) =>
  read({ ...bridgePoolConfig(socketFile), statement_timeout: query.timeoutMs }, ON_EMBEDDED, query);
