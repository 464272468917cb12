import { afterEach, describe, expect, test, vi } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/common/time";
import { sql } from "@/lib/server/db";
import { projectPending } from "@/lib/server/projection";
import { queueMisdated } from "@/lib/server/projection/last-activity";
import { feed } from "@/lib/server/projection/testing";
import { statusAt } from "@/lib/server/reads/sessions/status";
import { queueRebuild, readRecords } from "@/lib/server/store";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { applyRetention, retentionJob, saveRetention } from "./retention";
import { noteClock } from "./trusted-time";
import { takeBackFutureMarks } from "./watch-clock";

const START_MS = Date.now();
const day = (days: number) => new Date(START_MS + days * DAY_MS);

const prompt = (sessionId: string, days: number, text = "words") => ({
  id: `prompt-${days}`,
  at: day(days).toISOString(),
  payload: { session_id: sessionId, hook_event_name: "UserPromptSubmit", prompt_id: `p${days}`, prompt: text },
});

const setClock = (days: number) => vi.useFakeTimers({ toFake: ["Date"], now: day(days) });
// PGlite runs in this process, and Node warns of its timers when the clock goes back a year.
vi.spyOn(process, "emitWarning").mockImplementation(() => {});
afterEach(() => void vi.useRealTimers());

async function keptPrompts(db): Promise<string[]> {
  const kept = [];
  for await (const record of readRecords(db, "s")) kept.push(record.payload.prompt);
  return kept;
}

async function withRetention(retention) {
  const db = await testDb();
  const { viewer } = await testPerson(db, "olive", "owner");
  await saveRetention(db, viewer, retention);
  await feed(db, [prompt("s", -0.2, "today")]);
  async function start(days: number) {
    setClock(days);
    await noteClock(db, new Date(), 0);
    await retentionJob.run(db, new AbortController().signal);
  }
  return { db, start, save: () => saveRetention(db, viewer, retention) };
}

describe.each([
  { contentDays: 7, figuresDays: null },
  { contentDays: null, figuresDays: 7 },
])("with %o", (retention) => {
  test("a start with the clock a year ahead removes nothing, stored or arriving, even if an owner saves", async () => {
    const { db, start, save } = await withRetention(retention);
    await start(365);
    await feed(db, [prompt("s", -0.1, "from a machine with the right time")]);
    await save();
    await start(365);
    await start(0);
    await feed(db, [prompt("s", 0, "later")]);
    expect(await keptPrompts(db)).toEqual(["today", "from a machine with the right time", "later"]);
  });

  test("a month off counts once the server has run for some hours", async () => {
    const { db, start } = await withRetention(retention);
    await start(30);
    expect(await keptPrompts(db)).toEqual(["today"]);
    await noteClock(db, day(30.5), 12 * HOUR_MS);
    await start(30.5);
    expect(await keptPrompts(db)).toEqual([]);
  });

  test("or once an owner saves the period", async () => {
    const { db, start, save } = await withRetention(retention);
    await start(30);
    await save();
    await start(30);
    expect(await keptPrompts(db)).toEqual([]);
  });

  test("a mark that lies in the future is taken back, and new turns are kept", async () => {
    const { db } = await withRetention(retention);
    await applyRetention(db, day(365));
    await takeBackFutureMarks(db, day(0));
    await feed(db, [prompt("s", -0.1, "was waiting"), prompt("s", 0, "later")]);
    expect(await keptPrompts(db)).toEqual(["was waiting", "later"]);
    expect(await db.query(sql`SELECT content_expired_through AS at FROM session_owners`)).toEqual([
      { at: retention.contentDays ? day(-0.2) : null },
    ]);
  });
});

describe("an event dated a year ahead", () => {
  const listed = (db) =>
    db.query(sql`
      SELECT session_id AS id, last_at AS "lastAt", ${statusAt(day(0))} AS status FROM sessions s ORDER BY last_at DESC`);

  test.each(["with the others", "alone"])("neither lifts its session nor keeps it active, sent %s", async (how) => {
    const db = await testDb();
    const lines = [prompt("odd", -5), prompt("odd", -4), prompt("odd", 365)];
    for (const batch of how === "alone" ? lines.map((line) => [line]) : [lines]) await feed(db, batch);
    await feed(db, [prompt("other", -3)]);
    const expected = [{ id: "other" }, { id: "odd", lastAt: day(-4), status: "abandoned" }];
    expect(await listed(db)).toMatchObject(expected);
    await queueRebuild(db);
    await projectPending(db);
    expect(await listed(db)).toMatchObject(expected);
  });

  test("dates a session that has no other by its arrival", async () => {
    const db = await testDb();
    await feed(db, [prompt("odd", 365)]);
    const [{ started_at, last_at }] = await db.query(sql`SELECT started_at, last_at FROM sessions`);
    expect(started_at).toEqual(last_at);
    expect(last_at.getTime()).toBeGreaterThanOrEqual(START_MS);
    expect(last_at.getTime()).toBeLessThanOrEqual(Date.now());
  });

  test.each([365, -365])("and any other is dated anew after the server's clock was off by %i days", async (days) => {
    const db = await testDb();
    setClock(days);
    await feed(db, [prompt("odd", -4)]);
    await feed(db, [prompt("odd", 365)]);
    setClock(0);
    await queueMisdated(db, day(0));
    await projectPending(db);
    expect(await listed(db)).toMatchObject([{ lastAt: day(-4) }]);
    await queueMisdated(db, day(0));
    expect(await db.query(sql`SELECT FROM pending`)).toEqual([]);
  });
});
