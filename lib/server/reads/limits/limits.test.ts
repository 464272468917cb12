import { beforeEach, expect, test } from "vitest";
import { GET as getAlerts } from "@/app/api/v1/alerts/route";
import { GET as getAdvice } from "@/app/api/v1/cost/advice/route";
import { GET as getHistory } from "@/app/api/v1/limits/history/route";
import { GET as getHits } from "@/app/api/v1/limits/hits/route";
import { GET as getPlan } from "@/app/api/v1/limits/plan/route";
import { GET as getLimits } from "@/app/api/v1/limits/route";
import { GET as getUse } from "@/app/api/v1/limits/use/route";
import { sumOf } from "@/lib/common/lists";
import { DAY_MS, HOUR_MS } from "@/lib/common/time";
import { type Db, sql } from "@/lib/server/db";
import { ingestRecords } from "@/lib/server/ingest";
import { feed } from "@/lib/server/projection/testing";
import { writeSetting } from "@/lib/server/settings";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { deletePerson } from "@/lib/server/upkeep/deletion/delete-person";
import { deleteSession } from "@/lib/server/upkeep/deletion/remove-session";
import { applyRetention } from "@/lib/server/upkeep/retention/retention";
import { raiseAlerts } from "@/lib/server/watch/alerts/raise";
import { toMetadata } from "@/lib/sources/metadata";
import { Script } from "../cost/testing/script";
import { read, readAll } from "../testing/read-api";

const [OPUS, SONNET] = ["claude-opus-5", "claude-sonnet-4-6"];
const START_MS = Math.floor(Date.now() / 1000) * 1000 - HOUR_MS;
const RESET_MS = START_MS + 4 * HOUR_MS;
const iso = (atMs) => new Date(atMs).toISOString();

let db: Db;
let ada: Awaited<ReturnType<typeof testPerson>>;
let owner: typeof ada;
beforeEach(async () => {
  db = await testDb();
  [ada, owner] = [await testPerson(db, "ada"), await testPerson(db, "olive", "owner")];
});

const session = (id, startMs = START_MS) => new Script(id, startMs);
const report = (script, minute, percent, resetMs = RESET_MS) =>
  script.collector(minute, {
    type: "limits",
    rate_limits: { five_hour: { used_percentage: percent, resets_at: resetMs / 1000 } },
  });
const play = (...scripts) =>
  feed(
    db,
    scripts.flatMap(({ lines }) => lines),
    ada.sender,
  );

function row(script, minute, fields) {
  const [id, at] = [`${script.id}-row-${script.lines.length}`, iso(script.startMs + minute * 60_000)];
  script.lines.push({
    id,
    at,
    source: "transcript",
    payload: { sessionId: script.id, uuid: id, timestamp: at, ...fields },
  });
  return script;
}
const using = (credential, script) => row(script, 0, { type: "api-request-route", credential });
const hit = (script, minute) =>
  row(script, minute, {
    type: "assistant",
    message: {
      id: `refused-${minute}`,
      model: "<synthetic>",
      content: [{ type: "text", text: "You've hit your limit" }],
    },
    isApiErrorMessage: true,
    apiError: "usage_limit_reached",
    quotaLimits: { rateLimitType: "five_hour", resetsAt: RESET_MS / 1000 },
  });

test("readings are their sender's own in any order, count once, and leave sessions as they are", async () => {
  await play(session("idle").turn(0, OPUS, { write: 10 }));
  const before = await db.query(sql`SELECT * FROM sessions`);
  const [early, late] = [report(session("unknown"), 50, 62), report(session("idle", START_MS + 1), 55, 40)];
  await play(late, early);
  expect(await readAll(getLimits, ada)).toEqual([
    { window: "five_hour", usedPercent: 62, resetsAt: iso(RESET_MS), reportedAt: early.lines[0].at, pace: null },
  ]);
  expect(await db.query(sql`SELECT * FROM sessions`)).toEqual(before);
  expect(await readAll(getLimits, owner)).toEqual([]);

  const empty = session("bad").collector(0, { type: "limits", rate_limits: { five_hour: { used_percentage: -1 } } });
  expect(await ingestRecords(db, ada.sender, [...empty.lines, ...early.lines])).toMatchObject({
    duplicates: 1,
    rejected: [{ line: 1, reason: expect.stringContaining("rate_limits") }],
  });
  expect((await ingestRecords(db, owner.sender, late.lines)).rejected).toHaveLength(1);
});

test("a window past its reset is unknown, and stays in the history", async () => {
  await play(report(session("old", START_MS - DAY_MS), 0, 80, RESET_MS - DAY_MS));
  expect(await readAll(getLimits, ada)).toMatchObject([{ usedPercent: null, resetsAt: iso(RESET_MS - DAY_MS) }]);
  await play(report(report(session("new"), 0, 5), 1, 6, RESET_MS - 2000));
  expect(await readAll(getHistory, ada, { limit: 1 })).toMatchObject([{ peakPercent: 6 }, { peakPercent: 80 }]);
  expect(await read(getUse, ada, { resetsAt: iso(RESET_MS - DAY_MS) })).toMatchObject({
    readings: [{ usedPercent: 80 }],
  });
});

test.each(["full", "metadata"])(
  "a transcript at the %s level tells of a plan and a hit, and of no percentage",
  async (level) => {
    const { lines } = hit(hit(using("login", session("s").turn(0, OPUS, { write: 10 })), 5), 6);
    await play({ lines: level === "full" ? lines : lines.map(toMetadata) });
    expect(await readAll(getLimits, ada)).toEqual([]);
    expect(await readAll(getHits, ada)).toEqual([
      { window: "five_hour", at: iso(START_MS + 300_000), resetsAt: iso(RESET_MS), sessionId: "s", refusedRequests: 2 },
    ]);
    expect(await readAll(getHistory, ada)).toMatchObject([{ peakPercent: null, wasHit: true }]);
    expect(await db.query(sql`SELECT credential FROM sessions`)).toEqual([{ credential: "login" }]);
    expect(await readAll(getHits, owner)).toEqual([]);
  },
);

test("the split adds up, and leaves out other people, API keys and earlier use", async () => {
  const rewritten = session("a").turn(1, OPUS, { write: 1e5 }).turn(20, OPUS, { write: 1e5 });
  const earlier = session("earlier", START_MS - DAY_MS).turn(1, OPUS, { write: 1e5 });
  const billed = using("key", session("key").turn(1, OPUS, { write: 1e5 }));
  await play(report(rewritten, 21, 30), session("b").turn(1, SONNET, { write: 1e5 }), earlier, billed);
  await feed(db, session("theirs").turn(1, OPUS, { write: 1e5 }).lines, owner.sender);
  const use = await read(getUse, ada);
  expect(use).toMatchObject({
    sessions: [{ id: "a", share: expect.closeTo(1.25 / 1.625) }, { id: "b" }],
    models: [{ model: OPUS }, { model: SONNET }],
    avoidable: [{ cause: "idle_expiry", share: expect.closeTo(0.575 / 1.625) }, { cause: null }],
  });
  for (const list of [use.sessions, use.models, use.avoidable])
    expect(sumOf(list, ({ share }) => share)).toBeCloseTo(1);
  expect(await read(getUse, owner)).toMatchObject({ period: null, sessions: [] });
});

test("advice speaks of the plan only where all that it covers is the caller's subscription", async () => {
  await play(using("login", session("a").turn(1, OPUS, { write: 1e5 }).turn(20, OPUS, { write: 1e5 })));
  expect(await readAll(getAdvice, ada)).toMatchObject([{ planUseUsd: 1.25 }]);
  await feed(db, session("theirs").turn(1, OPUS, { write: 1e5 }).lines, owner.sender);
  expect(await read(getPlan, ada)).toMatchObject({ subscriber: true, coversFilters: false });
  expect((await readAll(getAdvice, ada))[0]).not.toHaveProperty("planUseUsd");
  expect(await readAll(getAdvice, ada, { person: ada.viewer.personId })).toMatchObject([{ planUseUsd: 1.25 }]);
  expect(await read(getPlan, owner)).toMatchObject({ subscriber: false, coversFilters: false });
});

test("the plan names a project whose own status line replaces Hookscope's", async () => {
  const files = [
    { layer: "user", statusLine: "hookscope" },
    { layer: "project", statusLine: "other" },
  ];
  await play(session("a").hook(0, "SessionStart").collector(0, { type: "settings", snapshot: { files } }));
  expect(await read(getPlan, ada)).toMatchObject({
    hasStatusLine: true,
    replacedIn: [{ project: "example.com/acme/shop", layer: "project" }],
  });
});

test("a limit nearly used raises one alert for its person alone, and an old one raises none", async () => {
  const alerts = async (person) => {
    await raiseAlerts(db, new Date());
    return readAll(getAlerts, person);
  };
  await writeSetting(db, "alerts", {
    rewriteAboveUsd: 5,
    denialsPerBurst: 9,
    failedOpen: true,
    webhookUrl: "http://127.0.0.1/x",
  });
  await play(
    report(session("old", START_MS - DAY_MS), 0, 99),
    report(session("reset", START_MS - HOUR_MS), 0, 99, START_MS),
  );
  expect(await alerts(ada)).toEqual([]);
  const script = report(session("now"), 1, 99.5);
  await play(script);
  const raised = await alerts(ada);
  expect(raised).toMatchObject([{ kind: "limit", title: "5-hour limit: 99% used", delivery: "none" }]);
  await play(report(script, 2, 100));
  expect(await alerts(ada)).toEqual(raised);
  expect(await alerts(owner)).toEqual([]);
});

test("readings and hits go with their session, their person and their retention period", async () => {
  const left = async () =>
    (
      await db.query(
        sql`SELECT session_id AS id FROM limit_readings UNION SELECT session_id FROM limit_hits ORDER BY 1`,
      )
    ).map(({ id }) => id);
  const deleted = hit(report(session("deleted"), 1, 50), 2);
  await play(deleted, report(session("bare"), 1, 50), report(session("old", START_MS - 40 * DAY_MS), 1, 50));
  await deleteSession(db, owner.viewer, "deleted");
  await play(report(deleted, 3, 60));
  expect(await left()).toEqual(["bare", "old"]);
  await writeSetting(db, "retention", { contentDays: 30, figuresDays: 30 });
  await applyRetention(db, new Date());
  expect(await left()).toEqual(["bare"]);
  await deletePerson(db, owner.viewer, ada.viewer.personId);
  expect(await left()).toEqual([]);
});
