import { hash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { packagePath } from "../package-root";
import { convertBrotliPayloads } from "../store/convert-brotli-payloads";
import { showProgress } from "./migration-progress";
import { detachViews } from "./own-views";
import { raw, sql } from "./sql";
import type { Db, Queryable } from "./types";

export interface Migration {
  name: string;
  script: string;
}

/** Does a bounded part of some work, and gives the share that is done, or null once nothing is left. */
type Step = (tx: Queryable) => Promise<number | null>;

/** Work that SQL cannot do, under the name of the migration that must wait for it. */
const STEPS_BEFORE: Record<string, Step> = { "0022_drop_brotli_payloads": convertBrotliPayloads };

const MIGRATION_LOCK = 4747_0001;

export const lockSchema = (tx: Queryable) => tx.query(sql`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK}::bigint)`);

/** As `prisma migrate` creates it, so that either can take over from the other. */
const CREATE_HISTORY = sql`
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export function readMigrations(): Migration[] {
  const folder = packagePath("prisma", "migrations");
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => ({ name, script: readFileSync(path.join(folder, name, "migration.sql"), "utf8") }));
}

/** Git on Windows may check a script out with CRLF. */
const checksum = (script: string) => hash("sha256", script.replaceAll("\r\n", "\n"));

/** The migrations that the database has had, by name, with their checksums. */
export async function appliedMigrations(db: Queryable): Promise<Map<string, string>> {
  const rows = await db.query<{ name: string; checksum: string }>(sql`
    SELECT migration_name AS name, checksum FROM _prisma_migrations
    WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY migration_name`);
  return new Map(rows.map((row) => [row.name, row.checksum]));
}

export function refuseUnknown(applied: Map<string, string>, migrations: Migration[]): void {
  for (const [name, sum] of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) {
      throw new Error(
        `This data was written by a newer Hookscope, or by another program (migration ${name}). ` +
          "Upgrade Hookscope to open it. Nothing was changed.",
      );
    }
    if (checksum(known.script) !== sum) {
      throw new Error(
        `This data was written by a build of Hookscope with a different migration ${name}. ` +
          "Open it with that build, or start on a new HOOKSCOPE_HOME or database. Nothing was changed.",
      );
    }
  }
}

/** Applies what is missing, up to the first step that has work to do. Other processes wait until `tx` ends. */
async function advance(tx: Queryable, migrations: Migration[]): Promise<number | null> {
  await lockSchema(tx);
  await tx.query(CREATE_HISTORY);
  const applied = await appliedMigrations(tx);
  refuseUnknown(applied, migrations);
  const missing = migrations.filter(({ name }) => !applied.has(name));
  if (missing.length > 0) await detachViews(tx);
  for (const { name, script } of missing) {
    const share = await STEPS_BEFORE[name]?.(tx);
    if (share) return share;
    await tx.query(raw(script));
    await tx.query(sql`
      INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
      VALUES (${randomUUID()}, ${checksum(script)}, ${name}, now(), 1)`);
  }
  return null;
}

/** All at once, inside the caller's transaction. */
export const applyMigrations = (tx: Queryable, migrations: Migration[]): Promise<void> =>
  showProgress(() => advance(tx, migrations));

/** Each step is a transaction, so after a kill at any moment the next start goes on from there. */
export const migrate = (db: Db, migrations = readMigrations(), onPercent?: () => unknown): Promise<void> =>
  showProgress(() => db.transaction((tx) => advance(tx, migrations), { isLong: true }), onPercent);
