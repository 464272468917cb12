import pg from "pg";
import { codeOf, messageOf } from "@/lib/common/errors";

export interface ServerConfig {
  config: pg.ClientConfig;
  /** Where the tables are. Prisma names it in every statement. */
  schema: string | undefined;
}

const CONNECT_TIMEOUT_MS = 15_000;

/** Advice by the code and message of the error from Node or Postgres. */
const ADVICE: [RegExp, string][] = [
  [
    /SELF_SIGNED_CERT|UNABLE_TO_VERIFY_LEAF|UNABLE_TO_GET_ISSUER/,
    "Its certificate is from a private authority, as on RDS and Supabase. Download that authority's certificate " +
      "and add sslrootcert=/path/to/ca.pem to the URL's query.",
  ],
  [/^ERR_TLS_CERT_ALTNAME/, "Use the host name that its certificate was made for."],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)/, "Check its certificate's dates and this machine's clock."],
  [/^(ENOENT|EACCES|EISDIR) .*(open|read)/, "Check the files that sslrootcert, sslcert and sslkey name."],
  [/does not support SSL/, "Turn on TLS there, or remove sslmode from the URL."],
  [/^28000 .*no encryption/, "If it takes only TLS connections, add sslmode=verify-full to the URL's query."],
  [/^28|SASL/, "Check the user and the password, which may also be in PGPASSWORD."],
  [/^3D000/, "Check the database's name, or create it."],
  [/^42501/, "Have an administrator create the schema, with this user as its owner."],
  [/startup parameter/, "A pooler cannot pass the schema on. Set it for the user: ALTER ROLE … SET search_path = …"],
];

function explained(error: unknown): Error {
  const cause = messageOf(error) || codeOf(error);
  const advice = ADVICE.find(([pattern]) => pattern.test(`${codeOf(error)} ${cause}`))?.[1];
  return new Error(
    `Cannot use the Postgres server in HOOKSCOPE_DATABASE_URL: ${cause}.\n` +
      (advice ?? "Check that it is running and that the address is right."),
  );
}

/**
 * Up to 0.2.0, `?schema=` was ignored, and the tables went where the search path led. They stay there, marked, so that
 * another installation can still have a schema beside tables that were made without one.
 */
async function keepsEarlierTables(client: pg.Client, schema: string): Promise<boolean> {
  const mark = `Hookscope uses these tables for ?schema=${schema}`;
  const { rows } = await client.query(
    `SELECT obj_description(to_regclass('_prisma_migrations'), 'pg_class') AS mark
     WHERE to_regclass($1) IS NULL AND to_regclass('usage_buckets') IS NOT NULL
       AND (to_regclass('session_owners') IS NULL OR obj_description(to_regclass('_prisma_migrations'), 'pg_class') = $2)`,
    [`${pg.escapeIdentifier(schema)}.usage_buckets`, mark],
  );
  if (rows.length === 0) return false;
  if (rows[0].mark !== mark) await client.query(`COMMENT ON TABLE _prisma_migrations IS ${pg.escapeLiteral(mark)}`);
  return true;
}

async function createIfMissing(client: pg.Client, schema: string): Promise<void> {
  const name = pg.escapeIdentifier(schema);
  const { rowCount } = await client.query("SELECT FROM pg_namespace WHERE nspname = $1", [schema]);
  // IF NOT EXISTS alone needs the right to create one, and fails when two processes start at once.
  if (!rowCount) await client.query(`SELECT pg_advisory_xact_lock(47470002); CREATE SCHEMA IF NOT EXISTS ${name}`);
}

async function withClient<T>(config: pg.ClientConfig, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client(config).on("error", () => {});
  await client.connect();
  return work(client).finally(() => client.end());
}

async function resolve(databaseUrl: string): Promise<ServerConfig> {
  const [address, query] = databaseUrl.split(/\?(.*)/s);
  const params = new URLSearchParams(query);
  // pg checks the certificate in these modes too, but warns that its next version will not.
  if (/^(prefer|require|verify-ca)$/.test(params.get("sslmode") ?? "") && !params.has("uselibpqcompat"))
    params.set("sslmode", "verify-full");
  const config = () => ({
    connectionString: `${address}?${params}`,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
  });
  const currentSchema = async (client: pg.Client): Promise<string | undefined> =>
    (await client.query("SELECT current_schema()")).rows[0].current_schema ?? undefined;

  const wanted = params.get("schema");
  const found = await withClient(config(), async (client) => {
    const schema = await currentSchema(client);
    if (!wanted || wanted === schema) return { schema };
    if (!(await keepsEarlierTables(client, wanted))) return createIfMissing(client, wanted).then(() => null);
    console.error(
      `Hookscope's tables are in the schema ${schema}, where an earlier version put them, and it goes on using them. ` +
        "Remove schema= from HOOKSCOPE_DATABASE_URL to end this notice.",
    );
    return { schema };
  });
  if (found || !wanted) return { config: config(), schema: found?.schema };

  const searchPath = `-c search_path=${pg.escapeIdentifier(wanted).replace(/[\s\\]/g, "\\$&")}`;
  params.set("options", `${params.get("options") ?? process.env.PGOPTIONS ?? ""} ${searchPath}`);
  return { config: config(), schema: await withClient(config(), currentSchema) };
}

/** How to connect to the Postgres server of a URL, once that has been seen to work. */
export async function serverConfig(databaseUrl: string): Promise<ServerConfig> {
  if (!/^postgres(ql)?:\/\//.test(databaseUrl)) {
    throw new Error("HOOKSCOPE_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE.");
  }
  return resolve(databaseUrl).catch((error) => {
    throw explained(error);
  });
}
