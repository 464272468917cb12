import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { raw, sql } from "@/lib/server/db";
import { appliedMigrations, migrate, readMigrations } from "@/lib/server/db/migrate";
import { ingestRecords } from "@/lib/server/ingest";
import { TEST_SENDER } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { tallyRecords, writeBrotliDatabase } from "@/lib/server/testing/brotli-database";
import { emptyTestDb } from "@/lib/server/testing/test-db";
import { restoreBackup } from "@/lib/server/upkeep/backup/restore-backup";
import { writeBackup } from "@/lib/server/upkeep/backup/write-backup";
import { ADAPTER_VERSION } from "@/lib/sources";
import { packSession } from "./pack";

function events(sessionId: string, count: number, message = "words") {
  const s = sessionRecords(sessionId);
  return Array.from({ length: count }, (_, n) => s.hook(n, "PostToolUse", { tool_name: "Bash", message }));
}

/** Three steps of work. */
const LARGE = ["a", "b", "c"].flatMap((id) => events(id, 50, "x \0 é \ud800 \\ ".repeat(4000)));

test("two processes share the work, and records without content stay known", async () => {
  const db = await emptyTestDb();
  const gone = events("gone", 3);
  const written = await writeBrotliDatabase(db, [...LARGE, ...gone], (id) => id === "gone");
  await Promise.all([migrate(db), migrate(db)]);

  expect(await tallyRecords(db)).toEqual(written);
  const rows = await db.query(sql`
    SELECT source, name, tool, count(*) AS records, count(group_id) AS "withContent" FROM records GROUP BY 1, 2, 3 ORDER BY 2`);
  expect(rows).toEqual([
    { source: "hook", name: "PostToolUse", tool: "Bash", records: 150, withContent: 150 },
    { source: "hook", name: null, tool: null, records: 3, withContent: 0 },
  ]);
  const again = await ingestRecords(db, { ...TEST_SENDER, personId: "owner" }, [...gone, LARGE[0]]);
  expect(again).toMatchObject({ accepted: 0, duplicates: 4 });
});

test("a half-done upgrade keeps its work and cannot be cut short, and its backup restores whole", async () => {
  const db = await emptyTestDb();
  const written = await writeBrotliDatabase(db, LARGE);
  let steps = 0;
  const transaction = (work) => (steps++ < 1 ? db.transaction(work) : Promise.reject(new Error("killed")));
  await expect(migrate({ ...db, transaction })).rejects.toThrow("killed");
  expect(await db.prisma.record.count()).toSatisfy((count) => count > 0 && count < LARGE.length);
  const drop = readMigrations().find(({ name }) => name.endsWith("drop_brotli_payloads"));
  await expect(db.query(raw(drop.script))).rejects.toThrow("yet to be converted");

  const file = new PassThrough();
  const [backup] = await Promise.all([buffer(file), writeBackup(db, file, new Date())]);
  await migrate(db);
  expect(await tallyRecords(db)).toEqual(written);
  await restoreBackup(db, Readable.from(backup), { replace: true });
  expect(await tallyRecords(db)).toEqual(written);
});

test("a backup that is taken before the upgrade leaves the data as it is, and restores whole", async () => {
  const db = await emptyTestDb();
  const written = await writeBrotliDatabase(db, [...events("a", 2), ...events("b", 3)]);
  const before = await appliedMigrations(db);
  const file = new PassThrough();
  const [backup, summary] = await Promise.all([buffer(file), writeBackup(db, file, new Date())]);
  expect(summary.sessions).toBe(2);
  expect(await appliedMigrations(db)).toEqual(before);
  await restoreBackup(db, Readable.from(backup), { replace: true });
  expect(await tallyRecords(db)).toEqual(written);
});

test("a damaged chunk costs only its own content", async () => {
  const db = await emptyTestDb();
  await writeBrotliDatabase(db, [...events("damaged", 2), ...events("sound", 3)]);
  await db.query(sql`UPDATE chunks SET payloads = 'not brotli' WHERE session_id = 'damaged'`);
  await migrate(db);
  await packSession(db, "damaged");
  expect([await db.prisma.record.count(), (await tallyRecords(db)).records]).toEqual([5, 3]);
  expect(await db.prisma.chunk.count()).toBe(2);
});

test("a newer adapter reads the payloads again and leaves them where they are", async () => {
  const db = await emptyTestDb();
  const written = await writeBrotliDatabase(db, events("s", 600));
  await migrate(db);
  const groups = () => db.query(sql`SELECT g.id FROM payload_groups g JOIN chunks c ON c.id = chunk_id ORDER BY 1`);
  const before = await groups();
  await packSession(db, "s");
  expect(await db.query(sql`SELECT DISTINCT adapter_version AS version FROM chunks`)).toEqual([
    { version: ADAPTER_VERSION },
  ]);
  expect(await groups()).toEqual(before);
  expect(await tallyRecords(db)).toEqual(written);
  expect(await db.prisma.pending.count()).toBeGreaterThan(0);
});
