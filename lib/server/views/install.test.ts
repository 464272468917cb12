import { randomUUID } from "node:crypto";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { GET as health } from "@/app/api/health/route";
import { raw } from "@/lib/server/db";
import { distributeTables } from "@/lib/server/db/distribute";
import { migrate, readMigrations } from "@/lib/server/db/migrate";
import { feed, recording } from "@/lib/server/projection/testing";
import { emptyTestDb, testDb } from "@/lib/server/testing";
import { CITUS_WORKERS } from "@/lib/server/testing/server-database";
import { restoreBackup } from "@/lib/server/upkeep/backup/restore-backup";
import { writeBackup } from "@/lib/server/upkeep/backup/write-backup";
import { VIEWS } from "./definitions";
import { installViews } from "./install";
import { manual } from "./testing/manual";

/** Its workers ask of a view's reader the rights on the tables, so there a grant opens nothing. */
const isCitus = CITUS_WORKERS.length > 0;

const problem = async () => (await (await health(new Request("http://localhost/api/health"))).json()).viewsProblem;
const run = (db, text) => db.query(raw(text));
const newRole = () => `role_${randomUUID().replaceAll("-", "")}`;

/** The database as another user has it. */
const as = (db, role) => {
  const transaction = (work) => db.transaction((tx) => run(tx, `SET LOCAL ROLE ${role}`).then(() => work(tx)));
  return { ...db, transaction, query: (statement) => transaction((tx) => tx.query(statement)) };
};

/** With one session, a dashboard's user as the manual makes it, and a view of someone's own on top of ours. */
async function inUse() {
  const db = await testDb();
  await Promise.all([installViews(db), installViews(db)]);
  expect(await problem()).toBeNull();
  await feed(db, recording("plain").hooks);
  const role = newRole();
  await run(db, manual.grant.replaceAll("grafana", role).replace("FOR ROLE hookscope", ""));
  await run(
    db,
    "CREATE VIEW figures.mine AS SELECT count(*) AS sessions, sum(subagents) AS subagents FROM figures.sessions",
  );
  return { db, dashboard: isCitus ? db : as(db, role) };
}

test.skipIf(isCitus)("the manual's grant opens figures, also a view that comes later, and nothing else", async () => {
  const { db, dashboard } = await inUse();
  await installViews(db, { ...VIEWS, "figures.later": VIEWS["figures.sessions"] });
  expect(await run(dashboard, "SELECT FROM figures.later")).toHaveLength(1);
  for (const name of [...Object.keys(VIEWS), "sessions", "payload_groups", "tokens"]) {
    const reading = run(dashboard, `SELECT * FROM ${name}`);
    if (name.startsWith("figures.")) await expect(reading).resolves.toBeDefined();
    else await expect(reading).rejects.toThrow("permission denied");
  }
});

test("a start changes only views that are missing or out of date", async () => {
  const { db } = await inUse();
  const versions = () =>
    run(db, "SELECT ev_class::regclass::text AS name, xmin::text FROM pg_rewrite ORDER BY 1, rulename");
  const before = await versions();
  await run(db, "DROP VIEW figures.resumes");
  await migrate(db);
  await installViews(db);
  const changed = (await versions()).filter(({ xmin }, at) => xmin !== before[at].xmin);
  expect(changed.map(({ name }) => name)).toEqual(["figures.resumes"]);
});

test("an upgrade may change what views read and add columns, and keeps grants and people's own views", async () => {
  const { db, dashboard } = await inUse();
  const script = "ALTER TABLE sessions DROP COLUMN subagents, ADD COLUMN agents integer DEFAULT 7";
  await migrate(db, [...readMigrations(), { name: "9999_next", script }]);
  await expect(run(dashboard, "TABLE figures.mine")).rejects.toThrow("being upgraded");

  const upgraded = (view) => ({ ...view, columns: { added: "1", ...view.columns, subagents: "s.agents" } });
  const names = ["figures.sessions", "content.sessions"];
  await installViews(db, { ...VIEWS, ...Object.fromEntries(names.map((name) => [name, upgraded(VIEWS[name])])) });
  expect(await run(dashboard, "TABLE figures.mine")).toEqual([{ sessions: 1, subagents: 7 }]);
  expect(await run(dashboard, "SELECT added FROM figures.sessions")).toEqual([{ added: 1 }]);
});

test("restoring an older backup, which drops the tables, keeps grants and people's own views", async () => {
  const older = await emptyTestDb();
  await migrate(older, readMigrations().slice(0, -1));
  const output = new PassThrough();
  const [file] = await Promise.all([buffer(output), writeBackup(older, output, new Date())]);
  const { db, dashboard } = await inUse();
  await restoreBackup(db, Readable.from([file]), { replace: true });
  if (isCitus) await distributeTables(db).then(() => installViews(db));
  expect(await run(dashboard, "TABLE figures.mine")).toEqual([{ sessions: 0, subagents: null }]);
  await feed(db, recording("plain").hooks);
  expect(await run(dashboard, "TABLE figures.mine")).toMatchObject([{ sessions: 1 }]);
});

test.each([
  ["has a view in it", "CREATE SCHEMA content; CREATE VIEW content.events AS SELECT 1 AS theirs"],
  ["has another owner", "CREATE SCHEMA content AUTHORIZATION pg_monitor"],
  ["is of other tables", "CREATE SCHEMA content; COMMENT ON SCHEMA content IS 'The views of Hookscope in staging'"],
])("a schema that %s is left alone, and health says what to run", async (_name, theirs) => {
  const db = await testDb();
  await run(db, theirs);
  const objects = () =>
    run(db, "SELECT oid, xmin::text FROM pg_namespace UNION SELECT oid, xmin::text FROM pg_rewrite ORDER BY 1");
  const before = await objects();
  await installViews(db);
  expect(await objects()).toEqual(before);
  expect(await problem()).toMatch(/content is someone else's.*ALTER SCHEMA content RENAME/);

  await run(db, "DROP SCHEMA content CASCADE");
  await installViews(db);
  expect(await problem()).toBeNull();
});

test("someone's own view is not replaced by one of the same name", async () => {
  const { db } = await inUse();
  await installViews(db, { ...VIEWS, "figures.mine": VIEWS["figures.sessions"] });
  expect(await problem()).toMatch(/"mine" already exists and is someone else's/);
  expect(await run(db, "TABLE figures.mine")).toMatchObject([{ sessions: 1 }]);
});

test.skipIf(isCitus)(
  "a user who may not create schemas starts without views, and takes those that an administrator made",
  async () => {
    const db = await testDb();
    const role = newRole();
    await run(
      db,
      `CREATE ROLE ${role}; GRANT USAGE ON SCHEMA public TO ${role}; GRANT ALL ON ALL TABLES IN SCHEMA public TO ${role}`,
    );
    await installViews(as(db, role));
    expect(await problem()).toMatch(/GRANT CREATE ON DATABASE/);

    await run(db, `CREATE SCHEMA figures AUTHORIZATION ${role}; CREATE SCHEMA content AUTHORIZATION ${role}`);
    await installViews(as(db, role));
    expect(await problem()).toBeNull();
    expect(await run(as(db, role), "TABLE content.events")).toEqual([]);
  },
);

test.runIf(isCitus)("the views give the same rows once their tables are distributed", async () => {
  const db = await emptyTestDb();
  await migrate(db);
  await installViews(db);
  await feed(db, [...recording("deny-rule").hooks, ...recording("deny-rule").transcripts]);
  const everything = () =>
    Promise.all(Object.keys(VIEWS).map((name) => run(db, `SELECT v::text FROM (TABLE ${name} OFFSET 0) v ORDER BY 1`)));
  const before = await everything();
  await distributeTables(db);
  expect(await everything()).toEqual(before);
});
