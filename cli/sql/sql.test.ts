import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { raw, sql } from "@/lib/server/db";
import { embeddedLayout } from "@/lib/server/db/embedded/layout";
import { connectEmbedded } from "@/lib/server/db/embedded/supervisor";
import { migrate } from "@/lib/server/db/migrate";
import { openDatabase } from "@/lib/server/db/open";
import { ingestRecords } from "@/lib/server/ingest";
import { packagePath } from "@/lib/server/package-root";
import { feed, TEST_SENDER } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { cleanUpLater } from "@/lib/server/testing/cleanups";
import { createServerDatabase } from "@/lib/server/testing/server-database";
import { installViews } from "@/lib/server/views/install";
import { bundleCli, bundleDatabase } from "@/scripts/bundle.mjs";

// The command and the embedded database are real processes, from a package of this file's own.
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hookscope-"));
const [dist, home] = [path.join(scratch, "dist"), path.join(scratch, "home")];
for (const name of ["package.json", "prisma", "node_modules"])
  fs.symlinkSync(packagePath(name), path.join(scratch, name));
await Promise.all([bundleCli(dist), bundleDatabase(path.join(dist, "database.js"))]);
cleanUpLater(async () => fs.rmSync(scratch, { recursive: true }));

function start(env, args, input = "") {
  const child = spawn(process.execPath, [path.join(dist, "hookscope.js"), "sql", ...args], {
    env: { HOME: scratch, HOOKSCOPE_HOME: home, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end(input);
  return child;
}

async function outcomeOf(child) {
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { stdout, stderr, code };
}

const refusal = (reason) => ({ stdout: "", stderr: expect.stringMatching(reason), code: 1 });
const embedded = (...args) => outcomeOf(start({}, args));

const NASTY = "=1+1\u001b[31m\u009b\n\u202eend";
const ENDLESS = "SELECT count(*) FROM (SELECT generate_series(1, 1e15::bigint)) AS endless";
const stop = (sessionId) => sessionRecords(sessionId).hook(0, "Stop", { last_assistant_message: NASTY });

const embeddedDb = await connectEmbedded(home, path.join(dist, "database.js"));
const closeEmbedded = vi.fn(embeddedDb.close);
cleanUpLater(async () => closeEmbedded.mock.calls.length > 0 || closeEmbedded());
await migrate(embeddedDb);
await installViews(embeddedDb);
const databases = [{ name: "the embedded database", db: embeddedDb, env: {} }];

if (process.env.HOOKSCOPE_TEST_DATABASE_URL) {
  const { config, drop } = await createServerDatabase(process.env.HOOKSCOPE_TEST_DATABASE_URL);
  const db = await openDatabase({ home, databaseUrl: config.connectionString });
  afterAll(() => db.close().then(drop));
  databases.push({ name: "a server", db, env: { HOOKSCOPE_DATABASE_URL: config.connectionString } });
}
for (const { db } of databases) await feed(db, [stop("first")]);

describe.each(databases)("on $name", ({ db, env }) => {
  const run = (...args) => outcomeOf(start(env, args));
  const MESSAGE = "SELECT payload ->> 'last_assistant_message' AS said, -0.50 AS usd, NULL AS no FROM content.events";

  test("JSON keeps every digit, and gives times and jsonb as the API does", async () => {
    const { stdout } = await run(
      `SELECT 9007199254740993 AS big, 0.000000001 AS usd, 'NaN'::numeric AS nan, true AS yes, NULL AS no,
        '2027-01-02 04:04:05.6+01'::timestamptz AS at, ARRAY['a,"', NULL] AS list, ARRAY[[1], [2]] AS grid,
        jsonb_build_object('said', payload -> 'last_assistant_message') AS json FROM content.events`,
      "--json",
    );
    expect(stdout).toContain('"big":9007199254740993,"usd":0.000000001,');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
    expect(JSON.parse(stdout)).toMatchObject([
      {
        nan: "NaN",
        yes: true,
        no: null,
        at: "2027-01-02T03:04:05.600Z",
        list: ['a,"', null],
        grid: [[1], [2]],
        json: { said: NASTY },
      },
    ]);
    expect(JSON.parse((await run("SELECT 1 WHERE false", "--json")).stdout)).toEqual([]);
    expect(await run("SELECT 1 AS n, 2 AS n", "--json")).toEqual(refusal(/Two columns are called "n"/));
  });

  test("recorded text sends the terminal no codes and a spreadsheet no formula", async () => {
    expect((await run(MESSAGE)).stdout).toBe(
      "said               usd  no\n---------------  -----  --\n=1+1�[31m�↵�end  -0.50  —\n(1 row)\n",
    );
    const fromStdin = await outcomeOf(start(env, ["--csv"], `-- Why.\n/* How. */ ${MESSAGE};\n`));
    expect(fromStdin).toEqual({ stdout: `said,usd,no\r\n"'${NASTY}",-0.50,\r\n`, stderr: "", code: 0 });
    expect(await run(`SELECT said::int FROM (${MESSAGE}) m`)).toEqual(refusal(/^[^\p{Cc}]*"=1\+1�[^\p{Cc}]*\n$/u));
  });

  test("an error names its cause and place", async () => {
    expect((await run("SELECT '😀',\n  1 + cost FROM figures.sessions")).stderr).toBe(
      'hookscope: column "cost" does not exist\nAt line 2, column 7:\n    1 + cost FROM figures.sessions\n        ^\n',
    );
  });

  test.each([
    ["DELETE FROM sessions", /Only a read-only query/],
    ["COMMIT", /Only a read-only query/],
    ["SET TRANSACTION READ WRITE", /Only a read-only query/],
    ["/* /* */ SELECT */ CHECKPOINT", /Only a read-only query/],
    ["", /Only a read-only query/],
    ["SELECT 1; COMMIT; DELETE FROM sessions", /one statement/],
    ["WITH gone AS (DELETE FROM sessions RETURNING 1) TABLE gone", /read-only transaction/],
    ["EXPLAIN ANALYZE DELETE FROM sessions", /read-only transaction/],
    ["SELECT 1 INTO TEMP left_behind", /read-only transaction/],
    ["SELECT set_config('transaction_read_only', 'off', false)", /before any query/],
  ])("refuses %j", async (query, reason) => {
    expect(await run(query)).toEqual(refusal(reason));
    expect(await db.query(sql`SELECT session_id FROM sessions`)).toEqual([{ session_id: "first" }]);
  });

  test.each([ENDLESS, "SELECT pg_sleep(1000)"])("stops %s at the time limit", async (query) => {
    expect(await run(query, "--timeout", "0.2")).toEqual(refusal(/time limit of 0.2 s/));
  });

  test.each(["SELECT repeat('x', 1000000) FROM generate_series(1, 10000)", "SELECT generate_series(1, 2000000)"])(
    "refuses the result of %s",
    async (query) => {
      const { stdout, ...rest } = await run(query);
      expect({ ...rest, stdout: stdout.slice(0, 100) }).toEqual(refusal(/more than a million rows or 100 MB/));
    },
  );

  test("ends quietly when its reader does", async () => {
    const child = start(env, ["SELECT repeat('x', 1000) FROM generate_series(1, 2000)"]);
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });

  test("says when figures are being derived again", async () => {
    await db.query(sql`INSERT INTO pending VALUES ('first', 'again', NULL, now())`);
    expect(await run("SELECT 1")).toMatchObject({ stderr: expect.stringContaining("derived again"), code: 0 });
    await feed(db, []);
  });
});

test.runIf(databases[1])("on a server, Ctrl-C ends the query there too", async () => {
  const { db, env } = databases[1];
  const running = async () => (await db.query(sql`SELECT FROM pg_stat_activity WHERE query = ${ENDLESS}`)).length;
  const child = start(env, [ENDLESS, "--timeout", "1000"]);
  await expect.poll(running).toBe(1);
  child.kill("SIGINT");
  expect(await outcomeOf(child)).toEqual({ stdout: "", stderr: "", code: 130 });
  await expect.poll(running).toBe(0);
});

describe("on the embedded database, which has one session", () => {
  const sessionIds = async () =>
    (await embeddedDb.query(sql`SELECT session_id FROM records ORDER BY 1`)).map((row) => row.session_id);

  test("a query leaves no setting, lock or table behind", async () => {
    const state = () =>
      embeddedDb.query(
        raw(`SELECT current_user, (SELECT json_object_agg(name, setting) FROM pg_settings) AS settings,
        (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory') AS locks, (SELECT count(*) FROM pg_class) AS tables`),
      );
    const before = await state();
    const meddle = "SELECT set_config('search_path', 'nowhere', false), pg_advisory_lock(1)";
    expect(await embedded(meddle)).toMatchObject({ code: 0 });
    expect(await embedded(`${meddle}, pg_sleep(1000)`, "--timeout", "0.2")).toEqual(refusal(/time limit/));
    await embedded("EXPLAIN ANALYZE CREATE TEMP TABLE left_behind AS SELECT 1");
    expect(await embedded("SELECT pg_create_physical_replication_slot('slot')")).toEqual(refusal(/permission denied/));
    expect(await state()).toEqual(before);
  });

  test("a query that takes too much memory is stopped", async () => {
    const doubling =
      "WITH RECURSIVE r (s) AS (SELECT 'x' UNION ALL SELECT s || s FROM r) SELECT array_agg(s) IS NULL FROM r";
    expect(await embedded(doubling)).toEqual(refusal(/512 MB of memory/));
    expect(await sessionIds()).toEqual(["first"]);
  });

  test("a slow query moves to a copy, so ingest goes on, and Ctrl-C stops it and removes the copy", async () => {
    const copy = embeddedLayout(path.join(embeddedLayout(home).folder, "query-copy"));
    const child = start({}, ["SELECT pg_sleep(1000)", "--timeout", "1000"]);
    await expect.poll(() => fs.existsSync(copy.socket)).toBe(true);
    await feed(embeddedDb, [stop("meanwhile")]);
    expect(child.exitCode).toBeNull();
    child.kill("SIGINT");
    expect(await outcomeOf(child)).toEqual({ stdout: "", stderr: expect.stringContaining("on a copy"), code: 130 });
    expect(fs.existsSync(copy.folder)).toBe(false);
  });

  test("the copy of a command that was killed is removed, since deletion and expiry do not reach it", async () => {
    const copy = embeddedLayout(path.join(embeddedLayout(home).folder, "query-copy"));
    const child = start({}, ["SELECT pg_sleep(1000)", "--timeout", "1000"]);
    await expect.poll(() => fs.existsSync(copy.socket)).toBe(true);
    child.kill("SIGKILL");
    await expect.poll(() => fs.existsSync(copy.folder)).toBe(false);
  });

  test("a slow query gets its answer from the copy", async () => {
    const { stdout } = await embedded("SELECT count(*) FROM figures.sessions, pg_sleep(2.2)", "--json");
    expect(JSON.parse(stdout)).toEqual([{ count: 2 }]);
  });

  test.each([
    ["ignores the cancel", "SELECT translate(repeat('a', 5000000), repeat('b', 1000000), '')", "0.2"],
    ["overflows the stack", "SELECT repeat('[', 100000)::jsonb", "30"],
  ])("a query that %s ends the process, which comes back with every record", async (_name, query, seconds) => {
    expect(await embedded(query, "--timeout", seconds)).toEqual(refusal(/went away/));
    await expect.poll(sessionIds).toEqual(["first", "meanwhile"]);
  });

  test("with no server it starts the database, and first derives what was waiting", async () => {
    await ingestRecords(embeddedDb, TEST_SENDER, [stop("waiting")]);
    await closeEmbedded();
    expect(JSON.parse((await embedded("SELECT count(*) FROM figures.sessions", "--json")).stdout)).toEqual([
      { count: 3 },
    ]);
    expect(await outcomeOf(start({ HOOKSCOPE_HOME: path.join(scratch, "none") }, ["SELECT 1"]))).toEqual(
      refusal(/no data/),
    );
  });
});
