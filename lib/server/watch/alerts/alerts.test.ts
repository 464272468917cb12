import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { GET as getSettings, PATCH as patchSettings } from "@/app/api/v1/settings/alerts/route";
import { type Db, sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { projectPending } from "@/lib/server/projection";
import { feed } from "@/lib/server/projection/testing";
import { Script } from "@/lib/server/reads/cost/testing/script";
import { writeSetting } from "@/lib/server/settings";
import { queueRebuild } from "@/lib/server/store";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { getBudgetStatuses, listBudgets } from "../budgets";
import { savePriceOverrides } from "../prices/settings";
import { deliverAlerts } from "./deliver";
import { listAlerts } from "./list";
import { raiseAlerts } from "./raise";

const OPUS = "claude-opus-5";
const START_MS = Date.parse("2026-11-21T00:00:00Z");
const minute = (minutes) => new Date(START_MS + minutes * 60_000);

let db: Db;
let ada: Awaited<ReturnType<typeof testPerson>>;
beforeEach(async () => {
  db = await testDb();
  ada = await testPerson(db, "ada", "owner");
});

const imported = (id, startMs = START_MS, context = undefined) => new Script(id, startMs, context);
const live = (...args) => imported(...args).hook(0, "SessionStart", { source: "startup" });
/** $12.50 of writes, of which $5.75 is avoidable. */
const rewrite = (script) => script.turn(1, OPUS, { write: 1e6 }).turn(20, OPUS, { write: 1e6 });
const play = (script) => feed(db, script.lines, ada.sender);
const change = (json) => call(patchSettings, { method: "PATCH", token: ada.adminToken, json });

async function alertsAt(minutes) {
  await raiseAlerts(db, minute(minutes));
  return (await listAlerts(db, { limit: 100 })).items;
}

test("a costly rewrite is raised once, even through a rebuild, and never for history", async () => {
  await play(rewrite(imported("imported")));
  await play(rewrite(live("old", START_MS - 2 * 86_400_000)));
  expect(await alertsAt(30)).toEqual([]);

  await play(rewrite(live("now")));
  const alerts = await alertsAt(30);
  expect(alerts).toMatchObject([{ kind: "rewrite", title: expect.stringContaining("$5.75"), delivery: "none" }]);
  expect(JSON.stringify(alerts)).not.toContain("Secret");
  await queueRebuild(db);
  await projectPending(db);
  expect(await alertsAt(31)).toEqual(alerts);
});

test("a burst of denials is raised once however long it lasts, and again after a quiet spell", async () => {
  await change({ denialsPerBurst: 3 });
  const script = live("denied");
  const deny = async (minutes) => {
    for (const at of minutes)
      script.hook(at, "PermissionDenied", { tool_name: "Bash", tool_use_id: `t${at}`, reason: "Secret" });
    await play(script);
    return (await alertsAt(minutes.at(-1))).map((alert) => alert.at);
  };
  expect(await deny([1, 2, 20, 21])).toEqual([]);
  expect(await deny([22, 23])).toEqual([minute(22).toISOString()]);
  expect(await deny([28, 33, 34, 35, 36])).toHaveLength(1);
  expect(await deny([60, 61, 62])).toHaveLength(2);
  expect(await alertsAt(360 + 25)).toHaveLength(2);
});

test("a guard that keeps failing open is raised once", async () => {
  const script = live("crashing");
  for (const at of [1, 2]) {
    const run = { tool_name: "Bash", tool_use_id: `t${at}` };
    script.hook(at, "PreToolUse", run).hook(at + 0.1, "PostToolUse", run);
    script.collector(at, { ...run, type: "hook-run", hook_event_name: "PreToolUse", command: "Secret", exit_code: 1 });
  }
  await play(script);
  const alerts = await alertsAt(5);
  expect(alerts).toMatchObject([{ kind: "failed_open", text: expect.stringContaining("PreToolUse hook crashed") }]);
  expect(JSON.stringify(alerts)).not.toContain("Secret");
});

describe("a budget", () => {
  const team = { scope: "team", target: null, period: "month", amountUsd: 30 };

  test("is forecast at the pace of the last week, in its own scope and time zone", async () => {
    await play(imported("october", Date.parse("2026-10-31T16:00:00Z")).turn(0, OPUS, { output: 40_000 }));
    await play(imported("recent", START_MS - 86_400_000).turn(0, OPUS, { output: 280_000 }));
    const budgets = [
      team,
      { ...team, scope: "project", target: "other" },
      { ...team, scope: "person", target: ada.viewer.personId },
    ];
    const statuses = (timeZone) => getBudgetStatuses(db, { timeZone, budgets }, minute(0));
    expect(await statuses("UTC")).toMatchObject([
      { name: "Everyone", spentUsd: 7, forecastUsd: 17 },
      { name: "other", spentUsd: 0, forecastUsd: 0 },
      { name: "ada", spentUsd: 7 },
    ]);
    expect((await statuses("Asia/Tokyo"))[0]).toMatchObject({ spentUsd: 8, from: "2026-10-31T15:00:00.000Z" });
  });

  test("gives the week and month before, across the turn of a year", async () => {
    const times = [
      "2026-11-30T23:00Z",
      "2026-12-27T23:00Z",
      "2026-12-31T23:00Z",
      "2027-01-03T23:00Z",
      "2027-01-04T09:00Z",
    ];
    for (const [index, at] of times.entries()) {
      await play(imported(`day-${index}`, Date.parse(at)).turn(0, OPUS, { output: 40_000 * 2 ** index }));
    }
    const settings = { timeZone: "UTC", budgets: [team, { ...team, period: "week" }] };
    expect(await listBudgets(db, settings, new Date("2027-01-04T12:00Z"))).toMatchObject([
      { spentUsd: 8 + 16, previous: { spentUsd: 2 + 4, from: "2026-12-01T00:00:00.000Z" } },
      { spentUsd: 16, previous: { spentUsd: 4 + 8, from: "2026-12-28T00:00:00.000Z" } },
    ]);
  });

  test("alerts at 80% and at 100%, but not on an import alone", async () => {
    await writeSetting(db, "budgets", { timeZone: "UTC", budgets: [team] });
    await play(imported("history").turn(0, OPUS, { output: 1e6 }));
    expect(await alertsAt(5)).toEqual([]);
    await play(live("small").turn(6, OPUS, { output: 10 }));
    expect(await alertsAt(10)).toMatchObject([{ title: "Everyone: the monthly budget is 80% used" }]);
    expect(await alertsAt(11)).toHaveLength(1);
    await play(live("large").turn(12, OPUS, { output: 1e6 }));
    expect(await alertsAt(15)).toMatchObject([{ title: "Everyone: the monthly budget is used up" }, {}]);
  });

  test("that is used up alerts once, through a change of time zone and a price cut", async () => {
    await writeSetting(db, "budgets", { timeZone: "Europe/Paris", budgets: [team] });
    await play(live("large").turn(1, OPUS, { output: 1.3e6 }));
    const alerts = await alertsAt(5);
    expect(alerts).toMatchObject([{ title: expect.stringContaining("used up") }]);
    await writeSetting(db, "budgets", { timeZone: "America/Denver", budgets: [team] });
    expect(await alertsAt(6)).toEqual(alerts);
    await savePriceOverrides(db, ada.viewer, { prices: [], aliases: [], discounts: [{ percent: 20 }] });
    await projectPending(db);
    expect(await getBudgetStatuses(db, { timeZone: "UTC", budgets: [team] }, minute(7))).toMatchObject([
      { spentUsd: 26 },
    ]);
    expect(await alertsAt(7)).toEqual(alerts);
  });
});

test("the webhook gets an alert once, after retries, with names as plain text", async () => {
  const received = [];
  const statuses = [500, 302, 200];
  const receiver = createServer(async (request, response) => {
    received.push(await json(request));
    response.writeHead(statuses.shift(), { location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void receiver.close());
  await once(receiver, "listening");
  await change({ webhookUrl: `http://127.0.0.1:${receiver.address().port}/hook/TOKEN` });

  await play(rewrite(live("now", START_MS, { repo: "<!channel>" })));
  await alertsAt(30);
  const attemptsBy = async (minutes) => {
    await Promise.all([1, 2].map(() => deliverAlerts(db, () => minute(minutes))));
    return received.length;
  };
  expect([await attemptsBy(30), await attemptsBy(30.1), await attemptsBy(31)]).toEqual([1, 1, 2]);
  expect(await alertsAt(31)).toMatchObject([{ delivery: "pending", lastError: "The webhook answered 302." }]);
  expect([await attemptsBy(32), await attemptsBy(200)]).toEqual([3, 3]);
  expect(await alertsAt(200)).toMatchObject([{ delivery: "sent", lastError: null }]);
  expect(received[2]).toMatchObject({
    text: expect.stringContaining("in &lt;!channel&gt; wrote 1,000,000"),
    alert: { kind: "rewrite", text: expect.stringContaining("in <!channel> wrote") },
  });

  const shown = [
    await (await call(getSettings, { token: ada.readToken })).json(),
    await db.query(sql`TABLE audit_entries`),
  ];
  expect(JSON.stringify(shown)).not.toContain("TOKEN");
});
