import { expect, test } from "vitest";
import { GET as blindSpots } from "@/app/api/v1/blocks/blind-spots/route";
import { PUT as mark } from "@/app/api/v1/blocks/expected/route";
import { GET as friction } from "@/app/api/v1/blocks/friction/route";
import { GET as groups } from "@/app/api/v1/blocks/groups/route";
import { GET as blocks } from "@/app/api/v1/blocks/route";
import { GET as ruleTest } from "@/app/api/v1/blocks/rule-test/route";
import { GET as summary } from "@/app/api/v1/blocks/summary/route";
import { GET as hooks } from "@/app/api/v1/hooks/route";
import { GET as hookRuns } from "@/app/api/v1/hooks/runs/route";
import { GET as investigation } from "@/app/api/v1/sessions/[id]/blocks/[blockId]/route";
import { settingsRecord, turnRecords } from "@/lib/derive/blocks/testing/turn";
import { call } from "@/lib/server/http/testing/call";
import { feed, recording } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";

const db = await testDb();
const [owner, ada, bob] = [
  await testPerson(db, "owner", "owner"),
  await testPerson(db, "ada"),
  await testPerson(db, "bob"),
];

const calls = [
  "rule Bash rm -r secret-build",
  "ran Bash find secret-build -delete",
  "rule Bash rm =secret",
  "approved Bash pytest secret",
  "approved Bash cd web && pytest secret",
  "approved Bash git push",
  "approved Bash git push",
  "user Bash git push",
];
const hook = (event, matcher, name) => ({ event, matcher, type: "command", command: `sh .claude/hooks/${name}.sh` });
const rules = { deny: ["Bash(rm *secret*)", "Write(secret/**)"], hooks: [hook("PreToolUse", "", "quiet")] };
await feed(db, [settingsRecord("a", { user: rules }), ...turnRecords("a", calls)], ada.sender);

const broken = recording("broken-hooks");
const brokenId = broken.truth.sessions[0].id;
const registered = [
  hook("PreToolUse", "Bash", "crash"),
  hook("PreToolUse", "Read", "slow"),
  hook("PreToolUse", "bash", "typo"),
];
const snapshot = settingsRecord(brokenId, { project: { hooks: registered } }, Date.parse(broken.hooks[0].at));
await feed(db, [snapshot, ...broken.hooks, ...broken.transcripts, ...broken.otlp], ada.sender);

async function get(handler, query = {}, person = owner, params = {}) {
  const response = await call(handler, { token: person.readToken, query, params });
  expect(response.status, await response.clone().text()).toBe(200);
  return response.json();
}
const setMark = (person, note) =>
  call(mark, { token: person.adminToken, method: "PUT", json: { groupBy: "rule", key: "Bash(rm *secret*)", note } });

test("lists blocks with their rule, and pages through them", async () => {
  const first = await get(blocks, { session: "a", limit: 2 });
  const rest = await get(blocks, { session: "a", limit: 2, cursor: first.nextCursor });
  expect([...first.items, ...rest.items].map(({ by, rule, aftermath }) => [by, rule, aftermath])).toEqual([
    ["rule", "Bash(rm *secret*)", "workaround"],
    ["rule", "Bash(rm *secret*)", "moved_on"],
    ["user", null, "gave_up"],
  ]);
  expect(rest.nextCursor).toBeNull();
});

test("an investigation has the prompt and both calls", async () => {
  expect(await get(investigation, {}, ada, { id: "a", blockId: "a-0" })).toMatchObject({
    prompt: "Tidy up",
    attempt: "rm -r secret-build",
    next: { text: "find secret-build -delete" },
    candidates: [{ layer: "user", path: "/home/dev/.claude/settings.json" }],
    afterTotal: 8,
  });
  expect((await call(investigation, { token: bob.readToken, params: { id: "a", blockId: "a-0" } })).status).toBe(403);
});

test("a member sees a teammate's counts and none of their content", async () => {
  const answers = [
    await get(blocks, {}, bob),
    await get(blocks, { format: "json-file" }, bob),
    await get(friction, {}, bob),
    await get(hooks, {}, bob),
    await get(hookRuns, {}, bob),
    await get(ruleTest, { rule: "Bash" }, bob),
    ...(await Promise.all(["rule", "hook", "shape"].map((groupBy) => get(groups, { groupBy }, bob)))),
  ];
  expect(JSON.stringify(answers)).not.toMatch(/secret|git push|\.sh|TypeError/);
  expect((await get(summary, {}, bob)).blocks).toBe(3);
  expect((await get(blocks, { rule: "Bash(rm *secret*)" }, bob)).items).toEqual([]);
  expect((await get(blocks, { rule: "Bash(rm *secret*)" }, ada)).items).toHaveLength(2);
});

test("every grouping leads to as many blocks as it counts", async () => {
  for (const person of [ada, bob]) {
    for (const groupBy of ["rule", "shape", "project", "person"]) {
      const { items } = await get(groups, { groupBy }, person);
      expect(items).not.toEqual([]);
      for (const { key, blocks: count } of items) {
        expect((await get(blocks, { [groupBy]: key ?? ":none" }, person)).items).toHaveLength(count);
      }
    }
  }
});

test("a mark quiets its group, but not a workaround", async () => {
  expect((await setMark(ada, "Mine")).status).toBe(403);
  await setMark(owner, "By design");
  expect(await get(summary)).toMatchObject({ blocks: 3, unexpected: 2, workarounds: 1 });
  expect((await get(blocks, { expected: "true" })).items).toMatchObject([{ id: "a-2", expected: true }]);
  expect((await get(groups, { groupBy: "rule" })).items).toMatchObject([{ mark: { note: "By design", by: "owner" } }]);
  expect(JSON.stringify(await db.prisma.expectedGroup.findMany())).not.toContain("secret");
  await setMark(owner, null);
  expect((await get(summary)).unexpected).toBe(3);
});

test("finds blocks by their text, in the sessions that the caller may read", async () => {
  const found = async (person, q) =>
    (await (await call(blocks, { token: person.readToken, query: { q } })).json()).items;
  expect(await found(owner, "SECRET-BUILD")).toMatchObject([{ id: "a-0" }]);
  expect(await found(owner, "secret%build")).toEqual([]);
  expect(await found(bob, "secret-build")).toEqual([]);
});

test("exports every row", async () => {
  const csv = await (await call(blocks, { token: owner.readToken, query: { format: "csv", limit: 1 } })).text();
  expect(csv.trim().split("\r\n")).toHaveLength(4);
  expect(await get(blocks, { format: "json-file", limit: 1 })).toHaveLength(3);
  expect(await get(blocks, { format: "json-file", by: "outage" })).toEqual([]);
});

test("suggests a rule for what is always approved, and none for what was also refused", async () => {
  expect((await get(friction)).items).toMatchObject([
    { shape: "Bash pytest", approved: 2, waitMs: 4000, suggestion: { rules: ["Bash(pytest secret)"], covers: 2 } },
    { shape: "Bash git push", approved: 2, denied: 1, suggestion: { rules: [] } },
  ]);
});

test.each([
  ["Bash(git push *)", "deny", { stopped: 2, unchanged: 1 }],
  ["Bash(pytest *)", "allow", { spared: 2 }],
  ["Bash(rm *)", "allow", { overruled: 2 }],
  ["Bash(cd *)", "allow", { partly: 1 }],
  ["Read(/README.md)", "deny", { stopped: 1 }],
])("%s as a %s rule: %j", async (rule, behavior, effects) => {
  const answer = await get(ruleTest, { rule, behavior });
  expect(Object.fromEntries(Object.entries(answer.effects).filter(([, count]) => count))).toEqual(effects);
});

test("the tester explains a rule that it cannot use", async () => {
  expect((await call(ruleTest, { token: owner.readToken, query: { rule: "Bash(rm" } })).status).toBe(400);
  expect((await get(ruleTest, { rule: "Write(a)" })).mistake).toContain("Edit(a)");
});

test("hook health puts failed guards first and counts quiet runs", async () => {
  const { items, events, settingsProblems } = await get(hooks);
  const named = (name) => items.find((item) => item.command.includes(name));
  expect(items.slice(0, 3).map((item) => item.failedOpen)).toEqual([1, 1, 1]);
  expect(named("crash")).toMatchObject({ runs: 1, crashes: 1, registrations: [{ matcher: "Bash" }], mistakes: [] });
  expect(named("slow")).toMatchObject({ runs: 1, timeouts: 1, totalMs: 1050 });
  expect(named("quiet")).toMatchObject({ runs: calls.length, failedOpen: 0, totalMs: null });
  expect(named("typo")).toMatchObject({ runs: 0, mistakes: [{ code: "never_matches" }] });
  expect(named("lint")).toMatchObject({ feedback: 1, blocks: 0, runsExact: false });
  expect(events[0].event).toBe("PreToolUse");
  expect(settingsProblems).toEqual([]);
  expect((await get(hooks, { session: "a" })).settingsProblems).toMatchObject([{ rule: "Write(secret/**)" }]);
  expect((await get(hookRuns, { failedOpen: "true", event: "PreToolUse" })).items).toMatchObject([
    { outcome: "timed_out", summary: "/home/dev/shop/README.md" },
    { outcome: "crashed", exitCode: 1, summary: "sh check.sh" },
  ]);
});

test("blind spots count sessions that lack a source", async () => {
  expect(await get(blindSpots)).toMatchObject({ sessions: 2, withoutTranscript: 1, withoutSnapshot: 0, bypassing: 0 });
});

test("the tester takes a rule on an input field", async () => {
  await feed(db, turnRecords("fields", ["ran Agent Explore", "ran Agent Plan"]), ada.sender);
  const answer = await get(ruleTest, { rule: "Agent(subagent_type:Ex*)" });
  expect(answer).toMatchObject({ mistake: null, tested: 2, effects: { stopped: 1 } });
});

test("typed text matches as it does in search, and only for those who may read the block", async () => {
  await feed(db, turnRecords("street", ["rule Bash rm Straße.txt", "rule Bash rm road.txt"]), ada.sender);
  const found = async (q, person) => (await get(blocks, { q }, person)).items.map((block) => block.summary);
  for (const q of ["strasse", "STRASSE", "rm  straße"]) expect(await found(q, ada)).toEqual(["rm Straße.txt"]);
  expect(await found("strasse", bob)).toEqual([]);
});
