import { beforeAll, expect, test } from "vitest";
import { sumOf } from "@/lib/common/lists";
import { DAY_MS } from "@/lib/common/time";
import { type Db, sql } from "@/lib/server/db";
import { projectPending } from "@/lib/server/projection";
import { feed, recording } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import type { Viewer } from "@/lib/server/team";
import { listPeople } from "@/lib/server/team/people/list-people";
import { changePerson } from "@/lib/server/team/people/manage-people";
import { movePerson } from "@/lib/server/team/teams/memberships";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { installViews } from "@/lib/server/views/install";
import { toMetadata } from "@/lib/sources/metadata";
import { selectTranscriptRow } from "@/lib/sources/transcript/select";
import { groupBlocks } from "./blocks/group-blocks";
import { getContextCosts } from "./context/costs";
import { listCostGroups } from "./cost/groups";
import { listRequests } from "./cost/requests";
import { getCostSummary } from "./cost/summary";
import { listSwitchGroups } from "./cost/switch-totals";
import { Script } from "./cost/testing/script";
import { listEventKeys } from "./events/event-keys";
import { eventScope } from "./events/event-scope";
import { listFacetValues } from "./sessions/list-facet-values";

let db: Db;
let owner: Viewer;
let made = 0;
beforeAll(async () => {
  db = await testDb();
  await installViews(db);
  owner = (await testPerson(db, "owner", "owner")).viewer;
}, 60_000);

const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();

/** Telemetry of a request that costs $5. */
function request(sessionId: string, at: string, team?: string) {
  const usage = { model: "claude-opus-4-8", request_id: `req-${made++}`, input_tokens: 0, output_tokens: 200_000 };
  return { ...sessionRecords(sessionId).log(0, "api_request", { ...usage, team }), at };
}

async function spendBy(groupBy: string, filters) {
  const { items } = await listCostGroups(db, owner, { groupBy, tz: "UTC", limit: 100, ...filters });
  return Object.fromEntries(items.map(({ key, costUsd }) => [key, costUsd]));
}

async function newPerson(name: string) {
  const { sender } = await testPerson(db, name);
  const person = sender.personId;
  return {
    person,
    send: (...lines) => feed(db, lines, sender),
    move: (change) => changePerson(db, owner, person, change),
    byTeam: (filters = {}) => spendBy("team", { person, ...filters }),
  };
}

test("the resource attribute names a session's team, also at the metadata level, and the rest has none", async () => {
  const { send, byTeam } = await newPerson("ada");
  await send(request("a1", daysAgo(3), " payments "), toMetadata(request("a2", daysAgo(3), "web")));
  await send(request("a3", daysAgo(2)), request("a4", daysAgo(2), ":none"), request("a5", daysAgo(2), "a\0b"));
  expect(await byTeam()).toEqual({ payments: 5, web: 5, "a b": 5, null: 10 });
  expect(await byTeam({ team: ["web", ":none"] })).toEqual({ web: 5, null: 10 });
});

test("a session that is resumed under another team, or none, leaves its past where it was", async () => {
  const { send, byTeam } = await newPerson("bo");
  await send(request("b1", daysAgo(40), "payments"));
  await send(request("b1", daysAgo(5), "web"), request("b1", daysAgo(4), "web"), request("b1", daysAgo(3)));
  expect(await byTeam()).toEqual({ payments: 5, web: 10, null: 5 });
  expect(await byTeam({ to: daysAgo(30) })).toEqual({ payments: 5 });
});

test("a move holds from now, in every list and in SQL, and a rebuild changes nothing", async () => {
  const { person, send, move, byTeam } = await newPerson("cy");
  await send(request("c1", daysAgo(40)));
  await move({ team: "search" });
  await move({ team: "mobile" });
  await send(request("c1", daysAgo(0)), request("c2", daysAgo(0), "payments"));
  const expected = { search: 5, mobile: 10 };
  expect(await byTeam()).toEqual(expected);

  await db.query(
    sql`INSERT INTO pending (session_id, id, queued_at) SELECT session_id, 'rebuild', now() FROM sessions`,
  );
  await projectPending(db);
  expect(await byTeam()).toEqual(expected);
  const inSql = await db.query(sql`
    SELECT team, sum(cost_usd)::float AS usd FROM figures.requests WHERE session_id IN ('c1', 'c2') GROUP BY 1`);
  expect(Object.fromEntries(inSql.map(({ team, usd }) => [team, usd]))).toEqual(expected);
  const listed = await listRequests(db, owner, { person, team: "search", sort: "time", limit: 9 }, "all");
  expect(listed.items.map(({ sessionId, team }) => [sessionId, team])).toEqual([["c1", "search"]]);
  const facets = (filters) => listFacetValues(db, { facet: "team", person, ...filters });
  expect((await facets({})).items.map(({ value, sessions }) => [value, sessions])).toEqual([
    ["mobile", 2],
    ["search", 1],
  ]);
  expect((await facets({ to: daysAgo(30) })).items.map(({ value }) => value)).toEqual(["search"]);
});

test("an owner can date a move back, but not ahead, and can take a person out of every team", async () => {
  const { send, move, byTeam } = await newPerson("di");
  await send(request("d1", daysAgo(40)), request("d2", daysAgo(10), "payments"));
  await move({ team: "web" });
  expect(await byTeam()).toEqual({ null: 5, payments: 5 });
  await move({ team: "web", teamFrom: daysAgo(20) });
  await move({ team: null });
  await send(request("d3", daysAgo(0), "payments"));
  expect(await byTeam()).toEqual({ null: 5, web: 5, payments: 5 });
  expect(() => move({ team: "web", teamFrom: daysAgo(-1) })).toThrow("future");
});

test("blocks are grouped and filtered by team", async () => {
  const { person, send, move } = await newPerson("gil");
  await send(...recording("deny-rule").transcripts);
  await move({ team: "infra" });
  const groups = async (filters) => (await groupBlocks(db, owner, { groupBy: "team", limit: 9, ...filters })).items;
  expect(await groups({ person, by: ["rule", "outage"] })).toMatchObject([{ key: "infra" }]);
  expect(await groups({ team: "web" })).toEqual([]);
});

test("a move within a session divides its switches, events and context as it does its spend", async () => {
  const { person, send, move, byTeam } = await newPerson("hal");
  const [opus, sonnet] = ["claude-opus-4-8", "claude-sonnet-4-6"];
  const script = new Script("h1", Date.parse("2026-11-01T09:00:00Z"))
    .turn(0, opus, { write: 9000 })
    .switch(1, opus, sonnet)
    .turn(2, sonnet, { write: 9000 })
    .switch(61, sonnet, opus)
    .turn(62, opus, { write: 9000 })
    .switch(63, opus, sonnet)
    .turn(64, sonnet, { write: 20_000 });
  await send(...script.lines);
  await move({ team: "late", teamFrom: "2026-11-01T10:00:00Z" });

  const switches = await listSwitchGroups(db, { person, groupBy: "team", limit: 9 });
  expect(Object.fromEntries(switches.items.map(({ key, count }) => [key, count]))).toEqual({ late: 2, null: 1 });
  const spend = await byTeam();
  for (const [team, events, usd] of [
    ["late", 2, spend.late],
    [":none", 1, spend.null],
  ] as const) {
    const scope = eventScope({ personId: person, role: "member" }, { team, event: "PostModelSwitch" });
    expect(await listEventKeys(db, scope, null, 9)).toHaveLength(events);
    const { kind } = await getContextCosts(db, owner, { person, team });
    expect(sumOf(kind, (row) => row.usd)).toBeCloseTo(usd, 6);
  }
});

test("the sign-in provider moves only those whom no owner has placed", async () => {
  const { person, move } = await newPerson("ed");
  const listed = async () => (await listPeople(db, { limit: 100 })).items.find(({ id }) => id === person);
  const signIn = (team) => db.transaction((tx) => movePerson(tx, person, { team, source: "provider" }));
  expect([await signIn("web"), await signIn("web")]).toEqual([true, false]);
  expect(await listed()).toMatchObject({ team: "web", teamSource: "provider" });
  await move({ team: "search" });
  expect(await signIn("mobile")).toBe(false);
  expect(await listed()).toMatchObject({ team: "search", teamSource: "owner" });
});

test("subscription use is apart from billed spend, request by request", async () => {
  const { person, send } = await newPerson("flo");
  const route = (credential: string, at: string) =>
    selectTranscriptRow({ type: "api-request-route", sessionId: "f1", credential }, at);
  const [first, second] = ["2026-12-01T10:00:00.000Z", "2026-12-01T10:01:00.000Z"];
  // The row that opens a resumed run has the time of the last row before it.
  await send(route("login", "2026-12-01T09:59:00.000Z"), request("f1", first), route("key", first));
  await send(request("f1", second), request("f2", second), request("f3", second));
  const rate_limits = { five_hour: { used_percentage: 5, resets_at: Date.parse(second) / 1000 + 60 } };
  await send({ id: "l", at: second, source: "collector", payload: { type: "limits", session_id: "f2", rate_limits } });

  const { spend } = await getCostSummary(db, { person }, new Date());
  expect(spend).toMatchObject({ costUsd: 20, billedUsd: 5, subscriptionUsd: 10, unknownBillingUsd: 5 });
  expect(await spendBy("billing", { person })).toEqual({ billed: 5, subscription: 10, null: 5 });
  expect(await spendBy("session", { person, billing: "subscription" })).toEqual({ f1: 5, f2: 5 });

  // Around a pull request, usage is read request by request.
  const pr = { number: 1, url: "https://example.com/acme/shop/pull/1", action: "created" };
  const call = { tool_name: "Bash", tool_use_id: "pr", tool_response: { gitOperation: { pr } } };
  await send({ ...sessionRecords("f1").hook(0, "PostToolUse", call), id: "pr", at: "2026-12-01T10:02:00.000Z" });
  expect(await spendBy("pullRequest", { person, billing: "billed" })).toEqual({ [pr.url]: 5 });
});

test.each(["resume-cold", "fork", "subagent"])("all of the recording %s ran on an API key", async (name) => {
  const { person, send } = await newPerson(name);
  await send(...recording(name).transcripts);
  expect(Object.keys(await spendBy("billing", { person }))).toEqual(["billed"]);
});
