import { beforeAll, expect, test } from "vitest";
import { advise } from "@/collector/guard/advise";
import type { Db } from "@/lib/server/db";
import { feed } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { writeSetting } from "@/lib/server/settings";
import type { Viewer } from "@/lib/server/team";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { findOverspending } from "./alerts/find-overspending";
import { getBudgetStatuses, loadBudgetSettings, saveBudgetSettings } from "./budgets";
import { listGuardWarnings, loadGuardPolicy, loadGuardRules, saveGuardRules } from "./guard";
import { loadPriceBook } from "./prices";
import { getPrices, savePriceOverrides } from "./prices/settings";

const NOW = new Date("2027-01-01T01:00:00Z");
let db: Db;
let owner: Viewer;

/** Three sessions of $5 each, the last on a subscription. */
beforeAll(async () => {
  db = await testDb();
  const ada = await testPerson(db, "ada", "owner");
  owner = ada.viewer;
  for (const [index, repo] of ["github.com/acme/billing", "github.com/acme/api", "github.com/beta/api"].entries()) {
    const { hook, log, row } = sessionRecords(`s${index}`);
    const usage = { model: "claude-opus-4-8", request_id: `r${index}`, input_tokens: 0, output_tokens: 200_000 };
    const lines = [
      { ...hook(0, "SessionStart"), context: { repo } },
      row(1, { type: "api-request-route", credential: index === 2 ? "login" : "key" }),
      log(2, "api_request", { ...usage, team: index === 0 ? "web" : "payments" }),
    ];
    await feed(db, lines, ada.sender);
  }
}, 60_000);

const settingsOf = (scope: string, target: string | null, more = {}) => ({
  timeZone: "UTC",
  budgets: [{ scope, target, period: "month", amountUsd: 5, ...more }],
});
const status = async () => (await getBudgetStatuses(db, await loadBudgetSettings(db), NOW))[0];

test.each([
  [settingsOf("project", "billing"), { target: "github.com/acme/billing", spentUsd: 5, warning: null }],
  [settingsOf("person", "ada"), { spentUsd: 15, subscriptionUsd: 5 }],
  [settingsOf("team", "Payments"), { name: "Team payments", spentUsd: 10, subscriptionUsd: 5 }],
  [settingsOf("team", "payments", { withoutSubscriptions: true }), { spentUsd: 5, subscriptionUsd: 5 }],
  [settingsOf("team", null), { name: "Everyone", spentUsd: 15 }],
])("the budget %j counts, and alerts", async (settings, expected) => {
  await saveBudgetSettings(db, owner, settings);
  expect(await status()).toMatchObject(expected);
  expect(await findOverspending(db, NOW)).toHaveLength(1);
});

test("a budget for a name that fits several is refused, and one for an unknown project is warned of", async () => {
  await expect(saveBudgetSettings(db, owner, settingsOf("project", "api"))).rejects.toThrow(
    "Give one of: github.com/acme/api, github.com/beta/api.",
  );
  await expect(saveBudgetSettings(db, owner, settingsOf("person", "bo"))).rejects.toThrow("No person is called bo.");
  await saveBudgetSettings(db, owner, settingsOf("project", "biling"));
  expect((await status()).warning).toContain("No project is called biling. Known are: github.com/acme/api");
});

test("a stored budget starts to count, or is warned of and does not hold up other changes", async () => {
  await writeSetting(db, "budgets", settingsOf("project", "billing"));
  expect(await status()).toMatchObject({ spentUsd: 5, warning: null });
  await writeSetting(db, "budgets", settingsOf("project", "api"));
  await saveBudgetSettings(db, owner, (stored) => ({ ...stored, timeZone: "Europe/London" }));
  expect((await status()).warning).toContain("More than one project is called api.");
});

const MODELS = ["claude-opus-4-8", "us.anthropic.claude-opus-5-v1:0", "claude-opus-9", "claude-sonnet-4-6"];

async function deniedModels() {
  const policy = await loadGuardPolicy(db);
  return MODELS.filter(
    (to_model) => advise({ hook_event_name: "PreModelSwitch", to_model }, policy).hookSpecificOutput,
  );
}

test.each([
  [["Opus 4.8"], 1],
  [["Opus", "4.8", "5"], 2],
  [["opus"], 3],
])("a denial of %j holds, whether it was stored before or is saved now", async (names, count) => {
  const rules = { askAboveUsd: null, deniedModels: names };
  await writeSetting(db, "guard", rules);
  expect(await deniedModels()).toEqual(MODELS.slice(0, count));
  await saveGuardRules(db, owner, rules);
  expect(await deniedModels()).toEqual(MODELS.slice(0, count));
  expect(await listGuardWarnings(db, await loadGuardRules(db))).toEqual([]);
});

test("a denial that can match nothing is refused, and one that may later is warned of", async () => {
  const deny = (name: string) => saveGuardRules(db, owner, { askAboveUsd: null, deniedModels: [name] });
  await expect(deny("the big one")).rejects.toThrow("No model is called the big one. Known are: claude-");
  expect(await listGuardWarnings(db, await deny("opsu"))).toEqual([expect.stringContaining("opsu is neither")]);
});

const rates = { input: 1, output: 2, cacheRead: 0.1, cacheWrite5m: 1.25, cacheWrite1h: 2 };
const pricesFor = (...models: string[]) => ({ prices: models.map((model) => ({ model, rates })), aliases: [] });

test("rates for Opus 5 price it, and those for a family or an unknown model say that they do not", async () => {
  const periods = async () => (await loadPriceBook(db)).book.periodsOf("claude-opus-5");
  await writeSetting(db, "prices", pricesFor("Opus 5", "opus"));
  expect((await periods())[0].price.rates).toEqual(rates);
  expect((await getPrices(db)).warnings).toEqual([expect.stringContaining("opus price nothing: it is a family")]);

  await expect(savePriceOverrides(db, owner, pricesFor("Sonnet"))).rejects.toThrow("More than one model");
  await expect(savePriceOverrides(db, owner, pricesFor("Opus 5", "claude-opus-5"))).rejects.toThrow("two prices");
  const saved = await savePriceOverrides(db, owner, pricesFor("opus-5", "acme-coder"));
  expect(saved.prices.map(({ model }) => model)).toEqual(["claude-opus-5", "acme-coder"]);
  expect((await getPrices(db)).warnings).toEqual([expect.stringContaining("acme-coder price nothing yet")]);
});
