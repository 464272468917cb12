import { expect, test } from "vitest";
import { allRecordings, feed, recording } from "@/lib/server/projection/testing";
import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { readAll } from "@/lib/server/reads/testing/read-api";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { GET as sessions } from "../sessions/route";
import { GET as calls } from "./calls/route";
import { GET as tools } from "./route";

const db = await testDb();
const [ada, bob] = [await testPerson(db, "ada", "owner"), await testPerson(db, "bob")];

const session = hookSession("tools", Date.now() - 6 * 3_600_000).prompt("Go");
for (let n = 1; n <= 20; n++) {
  session.event("Notification", {}, 600_000);
  session.call(`mcp__my_tracker__tool${n % 2}`, { n }, { ms: n * 100, error: n % 5 === 0 ? "Timed out" : undefined });
}
session
  .call("Skill", { skill: "pdf" })
  .call("Agent", { subagent_type: "Plan" })
  .call("Task", { subagent_type: "Plan" });
await feed(db, session.take(), ada.sender);
await feed(
  db,
  allRecordings().flatMap(({ hooks, transcripts }) => [...hooks, ...transcripts]),
  ada.sender,
);

test("a server's figures span its tools", async () => {
  expect(await readAll(tools, ada, { groupBy: "server", session: "tools" })).toEqual([
    {
      key: "my_tracker",
      calls: 20,
      failed: 4,
      blocked: 0,
      failureRate: 0.2,
      measured: 20,
      p50Ms: 1000,
      p95Ms: 1900,
      totalMs: 21_000,
      upperBounds: null,
    },
  ]);
});

test.each([
  ["skill", "pdf", 1],
  ["agent", "Plan", 2],
])("by %s, %s has %d calls", async (groupBy, key, count) => {
  expect(await readAll(tools, ada, { groupBy, session: "tools" })).toMatchObject([{ key, calls: count }]);
});

test("the totals agree with the sessions'", async () => {
  const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
  const [byTool, bySession] = [await readAll(tools, ada, { limit: 2 }), await readAll(sessions, ada)];
  expect([sum(byTool, "calls"), sum(byTool, "failed")]).toEqual([
    sum(bySession, "toolCalls"),
    sum(bySession, "failedToolCalls"),
  ]);
});

test.each(["tool", "server", "skill", "agent"])(
  "every figure by %s leads to exactly that many calls",
  async (groupBy) => {
    for (const { key, ...figures } of await readAll(tools, ada, { groupBy })) {
      const count = async (outcome) => (await readAll(calls, ada, { groupBy, key, outcome, limit: 7 })).length;
      expect(figures, key).toMatchObject({
        calls: await count(""),
        failed: await count("failed"),
        blocked: await count("blocked"),
      });
    }
  },
);

test("a listed call's time is the one that the client measured, as in the figures", async () => {
  const waited = hookSession("waited").prompt("Go").ask("make");
  const result = {
    tool_name: "Bash",
    tool_use_id: "toolu_waited_1",
    tool_input: { command: "make" },
    duration_ms: 500,
  };
  await feed(db, waited.event("PostToolUse", result, 30_000).take(), ada.sender);
  const [{ durationMs }] = await readAll(calls, ada, { key: "Bash", session: "waited" });
  expect(durationMs).toBe(500);
});

test("a member sees the team's figures, but not the calls of others", async () => {
  expect(await readAll(tools, bob)).toEqual(await readAll(tools, ada));
  expect(await readAll(calls, bob, { key: "Bash" })).toEqual([]);
});

test("calls by duration are the measured, then the upper bounds, then the untimed, each exactly once", async () => {
  await feed(db, recording("turns/killed-and-timed-out").transcripts, ada.sender);
  const [stats] = (await readAll(tools, ada)).filter(({ key }) => key === "Bash");
  const slowest = await readAll(calls, ada, { key: "Bash", sort: "duration", limit: 3 });
  const groupOf = ({ durationMs, upperBound }) => (durationMs === null ? 2 : Number(upperBound));
  expect(slowest).toEqual(slowest.toSorted((a, b) => groupOf(a) - groupOf(b) || b.durationMs - a.durationMs));
  expect(new Set(slowest.map((call) => call.spanId)).size).toBe(stats.calls);
  const inGroup = (group) => slowest.filter((call) => groupOf(call) === group);
  const totalOf = (group) => inGroup(group).reduce((sum, call) => sum + call.durationMs, 0);
  expect(stats).toMatchObject({
    calls: slowest.length,
    measured: inGroup(0).length,
    totalMs: totalOf(0),
    upperBounds: { calls: inGroup(1).length, totalMs: totalOf(1) },
  });
  expect(inGroup(2).length).toBeGreaterThan(0);
  expect(await readAll(calls, ada, { key: "Bash", sort: "duration", outcome: "failed" })).toEqual(
    slowest.filter((call) => call.status === "failed"),
  );
});

test("a typed skill is listed under its skill, and under no tool", async () => {
  const { hooks, truth } = recording("turns/held-messages");
  await feed(db, hooks, ada.sender);
  const session = truth.sessions[0].id;
  expect(await readAll(tools, ada, { groupBy: "skill", session })).toMatchObject([{ key: "ship", calls: 1 }]);
  expect(await readAll(calls, ada, { groupBy: "skill", key: "ship", session })).toMatchObject([
    { summary: "/ship soon" },
  ]);
  expect(await readAll(tools, ada, { session })).toMatchObject([{ key: "Bash", calls: 3 }]);
});

test("a period holds exactly the calls that began in it", async () => {
  const all = await readAll(calls, ada, { groupBy: "server", key: "my_tracker", limit: 3 });
  expect(all.map(({ at }) => at)).toEqual(all.map(({ at }) => at).sort((a, b) => b.localeCompare(a)));
  const period = { groupBy: "server", session: "tools", from: all[7].at, to: all[2].at };
  expect(await readAll(tools, ada, period)).toMatchObject([{ key: "my_tracker", calls: 5 }]);
  expect(await readAll(calls, ada, { ...period, key: "my_tracker" })).toEqual(all.slice(3, 8));
});

test.each([
  [0.1, { serve: "open", build: "open" }],
  [1, { serve: "open", build: "unknown" }],
  [13, { serve: "unknown", build: "unknown" }],
])("after %d silent hours, unfinished calls are %o", async (hours, statuses) => {
  const silent = hookSession(`silent-${hours}`, Date.now() - hours * 3_600_000)
    .prompt("Serve")
    .event("PostToolUse", { tool_name: "Bash", tool_use_id: "serve", tool_response: { backgroundTaskId: "b1" } })
    .event("PreToolUse", { tool_name: "Bash", tool_use_id: "build" });
  await feed(db, silent.take(), ada.sender);
  const listed = await readAll(calls, ada, { key: "Bash", session: `silent-${hours}` });
  expect(Object.fromEntries(listed.map(({ spanId, status }) => [spanId, status]))).toEqual(statuses);
});
