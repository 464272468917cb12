import { describe, expect, test } from "vitest";
import { call } from "@/lib/server/http/testing/call";
import { feed, recording } from "@/lib/server/projection/testing";
import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { read, readAll } from "@/lib/server/reads/testing/read-api";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { GET as facets } from "../facets/route";
import { GET as live } from "../live/route";
import { GET as one } from "./[id]/route";
import { GET as list } from "./route";

const db = await testDb();
const [ada, bob] = [await testPerson(db, "ada", "owner"), await testPerson(db, "bob")];
const hoursAgo = (hours) => Date.now() - hours * 3_600_000;
const [fork, denied, imported] = ["fork", "deny-rule", "api-error"].map(recording);
const idOf = ({ hooks }) => hooks[0].payload.session_id;
const ids = async (query) => (await readAll(list, ada, query)).map((session) => session.id).sort();

const sessions = [
  hookSession("working", hoursAgo(0.1), { repo: "example.com/acme/api", branch: "main" }).prompt("Go"),
  hookSession("waiting", hoursAgo(2)).prompt("Go").ask("make"),
  hookSession("idle").prompt("Go").call("Bash", { command: "false" }, { error: "Exit code 1" }).stop(),
  hookSession("interrupted", hoursAgo(1)).prompt("Go"),
  hookSession("ended").prompt("Go").stop().end(),
  hookSession("resumed").prompt("Go").stop().end().event("SessionStart", { source: "resume" }).prompt("On"),
  hookSession("abandoned", hoursAgo(13)).prompt("Go").ask("make"),
];
const withoutTotals = imported.transcripts.filter(({ payload }) => payload.type !== "cost-state");
const lastYear = (line) => JSON.parse(JSON.stringify(line).replace(/"20\d\d-(?=\d\d-\d\dT)/g, '"2025-'));
await feed(
  db,
  sessions.flatMap((session) => session.take()),
  ada.sender,
);
await feed(
  db,
  [fork, denied].flatMap(({ hooks, transcripts }) => [...hooks, ...transcripts]),
  ada.sender,
);
await feed(db, withoutTotals.map(lastYear), bob.sender);

test.each([
  ["working", "working"],
  ["waiting", "waiting"],
  ["idle", "idle"],
  ["interrupted", "idle"],
  ["ended", "ended"],
  ["resumed", "working"],
  ["abandoned", "abandoned"],
  [idOf(imported), "inactive"],
])("session %s is %s", async (id, status) => {
  expect((await read(one, ada, {}, { id })).status).toBe(status);
  expect(await ids({ status })).toContain(id);
});

describe("the list", () => {
  test("takes each filter", async () => {
    expect(await ids({ project: "example.com/acme/api", branch: "main" })).toEqual(["working"]);
    expect(await ids({ person: bob.viewer.personId })).toEqual([idOf(imported)]);
    expect(await ids({ has: "blocks" })).toEqual([idOf(denied), idOf(fork)].sort());
    expect(await ids({ has: "failures" })).toEqual(["idle"]);
    expect(await ids({ gap: "withoutHooks" })).toEqual([idOf(imported)]);
    expect(await ids({ gap: "withoutSnapshot" })).toEqual(await ids({ has: "blocks" }));
    expect(await ids({ to: "2026-01-01" })).toEqual([idOf(imported)]);
    expect(await ids({ from: "2026-01-01" })).not.toContain(idOf(imported));
    expect(await ids({ branch: ":none", status: "working" })).toEqual(["resumed"]);
  });

  test.each([
    ["recent", (session) => Date.parse(session.lastAt)],
    ["cost", (session) => session.costUsd],
    ["duration", (session) => session.activeMs],
  ])("pages through every session by %s, unknown last", async (sort, figureOf) => {
    for (const [order, sign] of [
      ["asc", 1],
      ["desc", -1],
    ]) {
      const items = await readAll(list, ada, { sort, order, limit: 2 });
      const ranks = items.map(figureOf).map((figure) => (figure === null ? Number.MAX_VALUE : sign * figure));
      expect(ranks).toEqual(ranks.toSorted((a, b) => a - b));
      expect(items.map((session) => session.id).sort()).toEqual(await ids({}));
    }
  });

  test.each([{ from: "yesterday" }, { sort: "title" }, { cursor: "nonsense" }, { project: "a\0b" }, { tz: "Mars" }])(
    "refuses %j and names the field",
    async (query) => {
      const response = await call(list, { token: ada.readToken, query });
      expect(response.status).toBe(400);
      expect((await response.json()).error.message).toContain(Object.keys(query)[0]);
    },
  );
});

test("hooks alone leave tokens and cost unknown, and say so", async () => {
  const session = await read(one, ada, {}, { id: "idle" });
  expect(session).toMatchObject({ prompts: 1, toolCalls: 1, failedToolCalls: 1, tokens: null, costUsd: null });
  expect(session.unknowns[0]).toMatch(/^Tokens, cost/);
});

test("a fork and its parent name each other", async () => {
  const child = (await readAll(list, ada)).find((session) => session.isFork);
  const { parent } = await read(one, ada, {}, { id: child.id });
  expect(parent).toMatchObject({ id: idOf(fork), recorded: true });
  expect((await read(one, ada, {}, { id: parent.id })).forks.map(({ id }) => id)).toEqual([child.id]);
});

test("a member gets the figures of another's session, and none of its content", async () => {
  expect(await read(one, bob, {}, { id: "idle" })).toMatchObject({
    readable: false,
    title: null,
    cwd: null,
    prompts: 1,
  });
  const titled = (await readAll(list, bob)).filter((session) => session.title !== null);
  expect(titled.map((session) => session.id)).toEqual([idOf(imported)]);
});

test("facets list the values within the other filters", async () => {
  expect((await read(facets, ada, { facet: "person", q: "BO" })).items).toEqual([
    { value: bob.viewer.personId, name: "bob", sessions: 1 },
  ]);
  expect((await read(facets, ada, { facet: "branch", project: "example.com/acme/api" })).items).toEqual([
    { value: "main", name: null, sessions: 1 },
  ]);
  const [model] = (await read(facets, ada, { facet: "model" })).items;
  expect(await ids({ model: model.value })).toHaveLength(model.sessions);
});

test("a session is found by a branch that it has left", async () => {
  const session = hookSession("moved");
  const on = (branch) =>
    session
      .prompt("Go")
      .call("Read", {})
      .stop()
      .take()
      .map((line) => ({ ...line, context: { branch } }));
  await feed(db, [...on("first"), ...on("second")], ada.sender);
  expect((await read(list, ada, { branch: "first" })).items).toMatchObject([{ id: "moved", branch: "second" }]);
  expect((await read(facets, ada, { facet: "branch", q: "first" })).items).toHaveLength(1);
});

test("the live stream names a session that changed, and says nothing else about it", async () => {
  const response = await call(live, { token: bob.readToken });
  const messages = response.body.pipeThrough(new TextDecoderStream());
  await feed(db, hookSession("newcomer").prompt("A private prompt").take(), ada.sender);
  let heard = "";
  for await (const message of messages) {
    heard += message;
    if (heard.includes("newcomer")) break;
  }
  expect(heard).toMatch(/^retry: 1000\n\n(data: \{"sessionIds":\[["\w,-]+\]\}\n\n)+$/);
});

test("a waiting session says since when and for which tool, and only to its reader for what", async () => {
  const waitingOf = async (person, id) => (await read(one, person, {}, { id })).waiting;
  const { lastAt: since } = await read(one, ada, {}, { id: "waiting" });
  expect(await waitingOf(ada, "waiting")).toEqual({ since, tool: "Bash", summary: "make", spanId: expect.any(String) });
  expect(await waitingOf(bob, "waiting")).toMatchObject({ since, tool: "Bash", summary: null });
  expect([await waitingOf(ada, "working"), await waitingOf(ada, "abandoned")]).toEqual([null, null]);

  const asking = hookSession("asking").prompt("Go").event("Elicitation");
  const lines = asking.event("Notification", { notification_type: "elicitation_dialog" }).take();
  await feed(db, lines, ada.sender);
  expect(await waitingOf(ada, "asking")).toEqual({ since: lines[1].at, tool: null, summary: null, spanId: null });
});
