import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { pidsNaming } from "@/collector/testing/scratch-home";
import { isListening } from "@/lib/common/local-socket";
import { bundleDatabase } from "@/scripts/bundle.mjs";
import { packagePath } from "../../package-root";
import { sql } from "..";
import { serveBridge } from "./bridge";
import { openEngine } from "./engine";
import { embeddedLayout } from "./layout";
import { createMaintenance } from "./maintenance";
import { connectEmbedded } from "./supervisor";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hookscope-"));
// Too long for a socket address.
const home = path.join(scratch, "a long name ".repeat(10).trim());
const layout = embeddedLayout(home);
const script = packagePath("node_modules/.cache/hookscope/database.mjs");
const patiently = { timeout: 60_000 };

beforeAll(() => bundleDatabase(script));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

/** The database processes of this test's home. */
const databasePids = () => pidsNaming(`${script} ${home}`);

test("a first start that was killed halfway is done again, and two starts share one database", async () => {
  fs.mkdirSync(`${layout.data}.new/base`, { recursive: true });
  fs.writeFileSync(`${layout.data}.new/PG_VERSION`, "19\n");
  const [first, second] = await Promise.all([connectEmbedded(home, script), connectEmbedded(home, script)]);
  expect(databasePids()).toHaveLength(1);
  expect(fs.statSync(layout.folder).mode & 0o777).toBe(0o700);
  await first.query(sql`CREATE TABLE notes (n integer)`);
  await first.close();
  expect(await second.query(sql`SELECT n FROM notes`)).toEqual([]);
  await second.close();
  expect(databasePids()).toEqual([]);
});

test("after kill -9 it comes back with what was committed and without what was not", async () => {
  const db = await connectEmbedded(home, script);
  await db.query(sql`INSERT INTO notes VALUES (1)`);
  const interrupted = db.transaction(async (tx) => {
    await tx.query(sql`INSERT INTO notes VALUES (2)`);
    process.kill(databasePids()[0], "SIGKILL");
  });
  await expect(interrupted).rejects.toThrow();
  await vi.waitFor(async () => expect(await db.query(sql`SELECT n FROM notes`)).toEqual([{ n: 1 }]), patiently);
  await db.close();
});

test("it ends when its parent is killed", async () => {
  const forkIt = "require('node:child_process').fork(process.env.SCRIPT, [process.env.DATA], { execArgv: [] })";
  const parent = spawn(process.execPath, ["-e", forkIt], { env: { SCRIPT: script, DATA: home }, cwd: scratch });
  await vi.waitUntil(() => isListening(layout.socket), patiently);
  parent.kill("SIGKILL");
  await once(parent, "exit");
  await vi.waitUntil(() => databasePids().length === 0, patiently);
});

test("each commit is flushed to disk, and maintenance vacuums, analyses and checkpoints", async () => {
  const engine = await openEngine(layout.data, vi.fn());
  const fsync = vi.spyOn(fs, "fsyncSync");
  for (let n = 0; n < 20; n++) await engine.query("INSERT INTO notes VALUES ($1)", [n]);
  expect(fsync).toHaveBeenCalledTimes(20);
  fsync.mockRestore();

  await engine.exec("INSERT INTO notes SELECT generate_series(1, 5000); DELETE FROM notes WHERE n > 1000");
  const { rows } = await engine.query("SELECT pg_current_wal_insert_lsn()::text AS written");
  const bridge = await serveBridge(engine, layout.socket);
  await createMaintenance(engine, bridge)(Date.now());
  await bridge.close();
  const state = await engine.query(
    `SELECT n_dead_tup::integer AS dead, last_analyze IS NOT NULL AS analysed, redo_lsn >= $1::pg_lsn AS checkpointed
     FROM pg_stat_user_tables, pg_control_checkpoint() WHERE relname = 'notes'`,
    [rows[0].written],
  );
  expect(state.rows).toEqual([{ dead: 0, analysed: true, checkpointed: true }]);
  await engine.close();
});

test("maintenance vacuums large values once they are deleted, and not for being inserted", async () => {
  const engine = await openEngine(layout.data, vi.fn());
  const bridge = await serveBridge(engine, layout.socket);
  const maintain = createMaintenance(engine, bridge);
  async function vacuumsAfter(script) {
    await engine.exec(script);
    await maintain(Date.now());
    const toast = "SELECT pg_stat_get_vacuum_count(reltoastrelid) AS n FROM pg_class WHERE relname = 'large'";
    return (await engine.query(toast)).rows[0].n;
  }
  await engine.exec("CREATE TABLE large (value text STORAGE EXTERNAL)");
  expect(await vacuumsAfter("INSERT INTO large SELECT repeat('x', 2100) FROM generate_series(1, 2500)")).toBe(0);
  expect(await vacuumsAfter("DELETE FROM large")).toBe(1);
  await bridge.close();
  await engine.close();
});

test("the data of another major version is refused with what to do", async () => {
  fs.writeFileSync(path.join(layout.data, "PG_VERSION"), "20\n");
  await expect(connectEmbedded(home, script)).rejects.toThrow(/holds Postgres 20 data.*hookscope backup/);
});
