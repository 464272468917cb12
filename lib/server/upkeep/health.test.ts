import { expect, test, vi } from "vitest";
import { GET } from "@/app/api/health/route";
import { MINUTE_MS } from "@/lib/common/time";
import { sql } from "@/lib/server/db";
import { ingestRecords } from "@/lib/server/ingest";
import { feed, TEST_SENDER } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { testDb } from "@/lib/server/testing";
import { readProgress } from "./health";

const ago = (minutes: number) => new Date(Date.now() - minutes * MINUTE_MS);
const YEAR = 525_600;

async function withWork(queued: number | null, derived: number) {
  const db = await testDb();
  await feed(db, [sessionRecords("derived").hook(0, "Stop")]);
  await db.query(sql`UPDATE sessions SET derived_at = ${ago(derived)}`);
  if (queued !== null) await ingestRecords(db, TEST_SENDER, [sessionRecords("waiting").hook(0, "Stop")]);
  await db.query(sql`UPDATE pending SET queued_at = ${ago(queued ?? 0)}`);
  return db;
}

test.each([
  ["work that waits while nothing is derived", 6, 6, 60, true],
  ["the same after a clock that was ahead", -YEAR, -YEAR, 60, true],
  ["a quiet hour", null, 60, 120, false],
  ["the first event after a quiet hour", 0, 60, 120, false],
  ["a long backlog that shrinks", 60, 1, 120, false],
  ["an old backlog just after a restart", 60, 60, 1, false],
])("%s", async (_name, queuedMinutesAgo, derivedMinutesAgo, uptimeMinutes, isStalled) => {
  const db = await withWork(queuedMinutesAgo, derivedMinutesAgo);
  expect(await readProgress(db, new Date(), uptimeMinutes * MINUTE_MS)).toMatchObject({ isStalled });
});

test("health answers a stall with 503, its cause and the counts", async () => {
  await withWork(6, 6);
  const uptime = vi.spyOn(performance, "now").mockReturnValue(60 * MINUTE_MS);
  const response = await GET(new Request("http://localhost/api/health")).finally(() => uptime.mockRestore());
  expect(response.status).toBe(503);
  expect(await response.json()).toMatchObject({ ok: false, pending: 1, error: { code: "deriving_stalled" } });
});
