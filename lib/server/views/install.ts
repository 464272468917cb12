import { hash } from "node:crypto";
import pg from "pg";
import { computed, type Db, type Queryable, queryOne, raw, sql } from "@/lib/server/db";
import { lockSchema } from "@/lib/server/db/migrate";
import { listOwnViews, SCHEMA_MARK, VIEW_MARK, VIEWS_PROBLEM } from "@/lib/server/db/own-views";
import { log } from "@/lib/server/log";
import { writeSetting } from "@/lib/server/settings";
import { VIEWS, type View } from "./definitions";

const SCHEMAS = ["figures", "content"];

/** /api/health shows its message to anyone, so that names neither the database nor its user. */
class ViewsProblem extends Error {}

const MAY_NOT_CREATE =
  "Hookscope's Postgres user may not create the schemas figures and content. As an administrator, run " +
  "`GRANT CREATE ON DATABASE database TO user` with the names in HOOKSCOPE_DATABASE_URL";

/** An empty schema of this user's is taken too, so that an administrator can make it in advance. */
async function claimSchema(tx: Queryable, name: string): Promise<void> {
  const [schema] = await tx.query(sql`
    SELECT ${computed<{ isOurs: boolean | null; isUnused: boolean }>({
      isOurs: sql`obj_description(n.oid, 'pg_namespace') = ${SCHEMA_MARK}`,
      isUnused: sql`pg_get_userbyid(nspowner) = current_user AND obj_description(n.oid, 'pg_namespace') IS NULL
        AND NOT EXISTS (SELECT FROM pg_depend WHERE refclassid = n.tableoid AND refobjid = n.oid AND deptype = 'n')`,
    })} FROM pg_namespace n WHERE nspname = ${name}`);
  if (schema?.isOurs) return;
  if (schema && !schema.isUnused) {
    throw new ViewsProblem(
      `The schema ${name} is someone else's. Give Hookscope its own database, or have the owner run ` +
        `\`ALTER SCHEMA ${name} RENAME TO another_name\``,
    );
  }
  const { mayCreate, mark } = await queryOne(
    tx,
    sql`SELECT ${computed<{ mayCreate: boolean; mark: string }>({
      mayCreate: sql`has_database_privilege(current_database(), 'CREATE')`,
      mark: sql`quote_literal(${SCHEMA_MARK})`,
    })}`,
  );
  if (!schema && !mayCreate) throw new ViewsProblem(MAY_NOT_CREATE);
  if (!schema) await tx.query(raw(`CREATE SCHEMA ${name}`));
  await tx.query(raw(`COMMENT ON SCHEMA ${name} IS ${mark}`));
}

const versionOf = (view: View) => hash("sha256", JSON.stringify(view)).slice(0, 12);

/** Postgres replaces a view only if its columns keep their places, so new ones go last. */
function selectOf({ columns, from, where }: View, present: string[] = []): string {
  const list = [...new Set([...present, ...Object.keys(columns)])].map((name) => {
    if (columns[name]) return `${columns[name]} AS ${name}`;
    throw new ViewsProblem("They were made by a newer Hookscope. Upgrade this one");
  });
  return `SELECT ${list.join(", ")} FROM ${from} WHERE ${where}`;
}

async function updateViews(tx: Queryable, views: Record<string, View>): Promise<void> {
  await lockSchema(tx);
  for (const name of SCHEMAS) await claimSchema(tx, name);
  const own = new Map((await listOwnViews(tx)).map((view) => [view.name, view]));
  for (const [name, view] of Object.entries(views)) {
    const present = own.get(name);
    if (present?.version === versionOf(view)) continue;
    // Without OR REPLACE, Postgres refuses a name that someone else has taken.
    await tx.query(
      raw(`CREATE ${present ? "OR REPLACE" : ""} VIEW ${name} AS ${selectOf(view, present?.columns)};
        COMMENT ON VIEW ${name} IS '${VIEW_MARK}${versionOf(view)}'`),
    );
  }
  await tx.query(sql`DELETE FROM settings WHERE key = ${VIEWS_PROBLEM}`);
}

const NAME_TAKEN = "42P07";

function problemOf(error: unknown): string {
  if (error instanceof ViewsProblem) return error.message;
  if (!(error instanceof pg.DatabaseError)) throw error;
  return error.code === NAME_TAKEN
    ? `In the schema figures or content, ${error.message} and is someone else's. Rename it with \`ALTER VIEW\``
    : `Postgres refused them: ${error.message}. Mend that`;
}

/** Makes the views that are missing or out of date, all or none. Hookscope works without them, and notes why. */
export async function installViews(db: Db, views = VIEWS): Promise<void> {
  try {
    await db.transaction((tx) => updateViews(tx, views), { isLong: true });
  } catch (error) {
    const problem = `${problemOf(error)}, then restart the server.`;
    log.warn({ problem }, "there are no SQL views");
    await writeSetting(db, VIEWS_PROBLEM, { problem });
  }
}
