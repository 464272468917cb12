import { beforeAll, describe, expect, test } from "vitest";
import { sumOf } from "@/lib/common/lists";
import { COST_GROUPS } from "@/lib/model/cost";
import type { Db } from "@/lib/server/db";
import { feed } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { caseRecords } from "@/lib/server/projection/testing/cases";
import type { Sender, Viewer } from "@/lib/server/team";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { getSession } from "../sessions/get-session";
import { getSpanDetail } from "../timeline/get-span-detail";
import { listCostGroups } from "./groups";
import { listRequests } from "./requests";
import { getCostSummary } from "./summary";
import { Script } from "./testing/script";

const NOW = new Date("2027-01-03");
let db: Db;
let viewer: Viewer;
let sender: Sender;

beforeAll(async () => {
  db = await testDb();
  ({ viewer, sender } = await testPerson(db, "owner"));
});

const send = (lines) => feed(db, lines, sender);
const session = (id) => getSession(db, viewer, id, NOW);
const groups = async (groupBy, filters = {}) =>
  (await listCostGroups(db, viewer, { groupBy, limit: 1000, ...filters })).items;
const requests = async (filters) =>
  (await listRequests(db, viewer, { sort: "time", limit: 100, ...filters }, "all")).items;
const costByModel = async (id) => (await groups("model", { session: id })).map(({ key, costUsd }) => [key, costUsd]);

/** Sends a folder of e2e/cases, and gives its sessions. */
async function load(name: string) {
  const lines = caseRecords(name);
  await send(lines);
  const ids = new Set(lines.map(({ payload }) => payload.sessionId ?? payload["session.id"]));
  return Promise.all([...ids].map(session));
}

describe("behind a gateway", () => {
  test("calls with one id each show their own input and result", async () => {
    const [{ id }] = await load("gateway-repeated-tool-id");
    const { sections } = await getSpanDetail(db, id, "call_0~2");
    expect(JSON.stringify(sections)).toMatch(/"rm -r build"/);
    expect(JSON.stringify(sections)).not.toMatch(/a\.o/);
  });
});

describe("an advisor", () => {
  test("is billed once, on its own model", async () => {
    const [{ id }] = await load("advisor-call");
    expect(await costByModel(id)).toEqual([
      ["claude-opus-5", 0.3],
      ["claude-sonnet-5", 0.006],
    ]);
    expect((await getSpanDetail(db, id, "msg_adv:advisor:0")).span).toMatchObject({ name: "Advisor", costUsd: 0.3 });
  });
});

describe("a refusal", () => {
  test("within a response is billed on the model that declined, and the answer on the other", async () => {
    const [{ id, caveats }] = await load("fallback-mid-response");
    expect(caveats).toEqual([]);
    expect(await costByModel(id)).toEqual([
      ["claude-fable-5", 1.025],
      ["claude-opus-4-8", 0.5525],
    ]);
    expect(await getSpanDetail(db, id, "msg_hop:declined:0")).toMatchObject({ span: { costUsd: 1.025 }, sections: [] });
  });
});

describe("a cost that is a bound says so", () => {
  test("a response with no final usage, until Claude Code's totals make up for it", async () => {
    const [{ id, unknowns }] = await load("subagent-partial-usage");
    expect(unknowns).toContain("1 response has no final usage, so output tokens and cost are lower bounds.");
    expect(await requests({ session: id, only: "inexact" })).toMatchObject([{ thread: "subagent", caveat: "partial" }]);

    await send([sessionRecords(id).totals(0, { "claude-opus-5": { inputTokens: 1200, outputTokens: 420 } })]);
    expect(await session(id)).toMatchObject({ caveats: [], tokens: { output: 420 } });
  });

  test("telemetry whose price exceeds its tokens", async () => {
    const [{ id, unknowns }] = await load("telemetry-only-cost");
    expect(unknowns.at(-1)).toMatch(/^1 request cost \$0\.35 more .* lower bound\.$/);
    const { caveats } = await getCostSummary(db, { session: id }, NOW);
    expect(caveats).toEqual([{ kind: "unlisted", requests: 1, usd: 0.35 }]);
  });

  test.each([
    ["negative", { input_tokens: -5, output_tokens: 10 }],
    ["absurd", { input_tokens: 1e30, output_tokens: 1e30 }],
    ["no number", { input_tokens: "many", output_tokens: 10 }],
    ["all zero", { input_tokens: 0, output_tokens: 0 }],
  ])("counts that are %s leave the cost unknown, and ask for no price", async (name, usage) => {
    await send([sessionRecords(name).answer(1, name, usage)]);
    const caveats = [{ kind: "unreadable", requests: 1, usd: null }];
    expect(await session(name)).toMatchObject({ costUsd: null, caveats });
    const summary = await getCostSummary(db, { session: name }, NOW);
    expect(summary).toMatchObject({ spend: { costUsd: null }, unpricedModels: [], caveats });
  });
});

test("branches of one name in two repositories are two rows", async () => {
  const spend = (repo, output) =>
    new Script(repo, Date.UTC(2027, 0, 1), { repo, branch: "trunk" }).turn(0, "claude-opus-5", { output }).lines;
  await send([...spend("example.com/a", 80_000), ...spend("example.com/b", 40_000)]);
  expect(await groups("branch", { branch: "trunk" })).toMatchObject([
    { key: "trunk", project: "example.com/a", costUsd: 2 },
    { key: "trunk", project: "example.com/b", costUsd: 1 },
  ]);
  expect((await groups("branch")).filter(({ key }) => key === null)).toHaveLength(1);
});

test("all of them add up to one total, however they are grouped", async () => {
  await Promise.all(
    [
      "advisor-call",
      "fallback-mid-response",
      "refusal-before-output",
      "refusal-fallback",
      "gateway-model-spellings",
    ].map(load),
  );
  const { spend } = await getCostSummary(db, {}, NOW);
  const lists = [
    await requests({}),
    ...(await Promise.all(COST_GROUPS.map((groupBy) => groups(groupBy, { tz: "UTC" })))),
  ];
  for (const rows of lists) expect(sumOf(rows, (row) => row.costUsd)).toBeCloseTo(spend.costUsd, 9);
});
