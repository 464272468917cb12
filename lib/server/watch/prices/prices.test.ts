import { beforeAll, expect, test } from "vitest";
import { GET as getSummary } from "@/app/api/v1/cost/summary/route";
import { GET as getRequests } from "@/app/api/v1/requests/route";
import { POST as previewRoute } from "@/app/api/v1/settings/prices/preview/route";
import { PATCH, PUT } from "@/app/api/v1/settings/prices/route";
import { GET as getSwitches } from "@/app/api/v1/switches/route";
import { describeRates } from "@/lib/model/rates-in-use";
import { LIST_PRICES } from "@/lib/pricing";
import { call } from "@/lib/server/http/testing/call";
import { projectPending } from "@/lib/server/projection";
import { feed } from "@/lib/server/projection/testing";
import { Script } from "@/lib/server/reads/cost/testing/script";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";

const [OPUS, SONNET] = ["claude-opus-5", "claude-sonnet-4-6"];
const rates = { input: 1, output: 2, cacheRead: 0.5, cacheWrite5m: 3, cacheWrite1h: 4 };
const db = await testDb();
const ada = await testPerson(db, "ada", "owner");
const token = ada.adminToken;
const summary = async (query = {}) => (await call(getSummary, { token, query })).json();

async function startFrom(overrides) {
  await call(PUT, { method: "PUT", token, json: { prices: [], aliases: [], ...overrides } });
  await projectPending(db);
}

beforeAll(async () => {
  const estimate = { context_tokens: 1e5, cache_ttl: "5m", estimated_cache_write_usd: 0.625, pricing: "catalog" };
  const december = new Script("december", Date.parse("2026-12-10"))
    .turn(0, SONNET, { write: 1e5 })
    .switch(1, SONNET, OPUS, estimate)
    .turn(2, OPUS, { write: 1e5, output: 1000, server_tool_use: { web_search_requests: 3 } })
    .turn(3, OPUS, { output: 2000, speed: "fast" })
    .turn(4, OPUS, { output: 3000, inference_geo: "us" })
    .turn(5, SONNET, { read: 5e5, output: 500 })
    .turn(6, "house", { output: 7000 });
  const totals = {
    [SONNET]: { inputTokens: 3e5, outputTokens: 900, cacheReadInputTokens: 5e5, cacheCreationInputTokens: 1e5 },
  };
  const at = "2026-12-10T00:07:00Z";
  const payload = { type: "cost-state", sessionId: "december", timestamp: at, modelUsage: totals };
  december.lines.push({ id: "totals", at, source: "transcript", payload });
  const february = new Script("february", Date.parse("2026-02-10"))
    .turn(0, SONNET, { read: 5e5, output: 500 })
    .turn(1, SONNET, { read: 2e5, output: 500 });
  await feed(db, [...december.lines, ...february.lines], ada.sender);
});

test.each([
  ["a discount", { discounts: [{ percent: 15 }] }],
  ["a later discount on one model", { discounts: [{ percent: 50, model: SONNET, from: "2026-06-01" }] }],
  ["rates without a fast or regional premium", { prices: [{ model: OPUS, rates }] }],
  ["an edited list entry", { prices: [{ ...LIST_PRICES.prices.find(({ model }) => model === SONNET), rates }] }],
  ["rates for a new model", { prices: [{ model: "house", rates }] }],
  ["a mapping", { aliases: [{ id: "house", model: OPUS }] }],
])("the preview of %s is what saving it gives", async (_name, to) => {
  await startFrom({});
  const before = (await summary()).spend;
  const { total } = await (await call(previewRoute, { token, json: { to } })).json();
  expect((await summary()).spend).toEqual(before);

  await call(PATCH, { method: "PATCH", token, json: { to } });
  expect((await summary()).rates.repricing).toBe(2);
  await projectPending(db);
  const { spend, rates } = await summary();
  expect(rates.repricing).toBe(0);
  expect(spend.costUsd).not.toBe(before.costUsd);
  expect(spend.unpricedTokens).toBeLessThanOrEqual(before.unpricedTokens);
  expect(total).toEqual({
    beforeUsd: expect.closeTo(before.costUsd, 6),
    afterUsd: expect.closeTo(spend.costUsd, 6),
    unpricedBefore: before.unpricedTokens,
    unpricedAfter: spend.unpricedTokens,
  });
});

test("a period names the rates that priced it, and has its estimates at those rates", async () => {
  const unused = { model: "claude-haiku-4-5", rates };
  await startFrom({
    prices: [{ model: SONNET, from: "2026-12-01", rates }, unused],
    discounts: [{ percent: 20, from: "2026-11-01" }],
  });
  const december = await summary({ from: "2026-12-01", to: "2027-01-01" });
  expect(describeRates(december.rates)).toMatch(
    /at your contract rates for claude-sonnet-4-6 from 2026-12-01; list prices as of \S+ less your discount of 20% from 2026-11-01\.$/,
  );
  expect(december.switches.compared).toEqual({ count: 1, estimatedUsd: 0.625, repricedUsd: 0.5, actualUsd: 0.5 });
  const listed = await (await call(getSwitches, { token, query: { from: "2026-12-01", only: "compared" } })).json();
  expect(listed.items).toMatchObject([{ estimatedUsd: 0.625, repricedUsd: 0.5, actualUsd: 0.5 }]);
  expect(describeRates((await summary({ to: "2026-03-01" })).rates)).toContain("at Anthropic's list prices");
  expect(describeRates((await summary()).rates)).toContain("otherwise at Anthropic's list prices");
});

test.each([
  [{ discounts: [{ percent: 100 }] }, "must be less than 100"],
  [{ discounts: [{ percent: 5 }, { percent: 6 }] }, "two discounts for all models"],
  [{ discounts: [{ percent: 5, model: "house" }] }, "no list price"],
  [{ discounts: [{ percent: 5, model: OPUS }], prices: [{ model: OPUS, rates }] }, "rates of your own"],
])("%j is refused, in a preview too", async (to, reason) => {
  await startFrom({});
  for (const [route, method] of [
    [previewRoute, "POST"],
    [PATCH, "PATCH"],
  ]) {
    expect((await (await call(route, { method, token, json: { to } })).json()).error.message).toContain(reason);
  }
});

test("the counts of the page are those of the CSV", async () => {
  const { spend, unitemisedRows } = await summary();
  const [head, ...rows] = (await (await call(getRequests, { token, query: { format: "csv" } })).text())
    .trim()
    .split("\r\n");
  expect(head).toMatch(/,requests$/);
  expect([spend.requests, unitemisedRows, rows.length]).toEqual([8, 1, 9]);
  expect(rows.filter((row) => row.endsWith(",1"))).toHaveLength(8);
});

test("a backwards period is refused", async () => {
  expect((await summary({ from: "2026-12-02", to: "2026-12-01" })).error.message).toContain("ends before it starts");
});
