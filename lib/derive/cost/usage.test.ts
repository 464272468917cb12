import { describe, expect, test } from "vitest";
import { toUsd } from "@/lib/model/usage";
import { createPriceBook } from "@/lib/pricing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveRecords } from "../testing/derive-records";

const [FABLE, OPUS] = ["claude-fable-5", "claude-opus-4-8"];
const s = sessionRecords("usage");
const used = (input_tokens, output_tokens, more = {}) => ({ input_tokens, output_tokens, ...more });
const log = (seconds, request_id, fields) => s.log(seconds, "api_request", { request_id, model: FABLE, ...fields });

/** The cost and its caveats, which the metadata level must leave as they are. */
function billOf(records, prices = undefined) {
  const [bill, ofMetadata] = [records, records.map(toMetadata)].map((sent) => {
    const { rows, session } = deriveRecords(sent, { prices });
    return [toUsd(session.costNanos), ...rows.requests.flatMap(({ caveat }) => caveat ?? [])];
  });
  expect(ofMetadata).toEqual(bill);
  return bill;
}

describe("a refusal in telemetry", () => {
  test.each([
    [{ category: "cyber" }, 0, [0]],
    [{ category: "general_harms" }, 0, [0]],
    [{ has_category: false }, 0, [0]],
    [{ category: "bio" }, 0, [1]],
    [{ category: "cyber" }, 100, [1.005]],
    [{ has_category: true }, 0, [1, "refusal"]],
    [{ category: "a_new_one" }, 0, [1, "refusal"]],
  ])("with %j after %i output tokens", (refusal, output, bill) => {
    for (const request_id of ["req", undefined]) {
      expect(
        billOf([s.log(1, "api_refusal", { request_id, ...refusal }), log(1.001, request_id, used(100_000, output))]),
      ).toEqual(bill);
    }
  });

  test("stays free when the transcript has the next try and totals that include both", () => {
    const records = [
      s.log(1, "api_refusal", { category: "cyber" }),
      log(1, undefined, used(100_000, 0)),
      s.answer(2, "retry", used(100_000, 100), { model: FABLE, requestId: undefined }),
      log(3, undefined, used(100_000, 100)),
      s.totals(4, { [FABLE]: { inputTokens: 200_000, outputTokens: 100 } }),
    ];
    expect(billOf(records)).toEqual([1.005]);
  });
});

describe("a refusal that only Claude Code's totals price", () => {
  const retried = (apiRefusalCategory) => ({
    subtype: "model_refusal_fallback",
    originalModel: FABLE,
    fallbackModel: OPUS,
    apiRefusalCategory,
  });
  const notice = {
    subtype: "informational",
    content: "Fable 5's safeguards stopped the response above · continuing once",
  };
  test.each([
    ["cyber", retried("cyber"), [0.5025]],
    ["bio", retried("bio"), [1.5025]],
    ["no stated category", notice, [1.5025, "refusal"]],
  ])("for %s", (_name, row, bill) => {
    const totals = { [FABLE]: { inputTokens: 100_000 }, [OPUS]: { inputTokens: 100_000, outputTokens: 100 } };
    const answer = s.answer(2, "retry", used(100_000, 100), { model: OPUS });
    expect(billOf([s.row(1, { type: "system", ...row }), answer, s.totals(3, totals)])).toEqual(bill);
  });
});

describe("a fallback within a response", () => {
  function answer(declinedOutput, trigger = undefined) {
    const iterations = [
      used(100_000, declinedOutput, { type: "message", model: FABLE }),
      used(100_000, 2000, { type: "fallback_message", model: OPUS }),
    ];
    const content = [{ type: "fallback", from: { model: FABLE }, to: { model: OPUS }, trigger }];
    return s.answer(10, "hop", used(100_000, 2000, { iterations }), { model: FABLE, content });
  }
  const telemetry = (category) => [
    s.log(10, "api_refusal", { request_id: "req-hop", model: FABLE, server_fallback_hop: true, category }),
    log(11, "req-hop", used(100_000, 2000, { cost_usd: 1.1 })),
  ];

  test("before any output is free or billed by its category, from whichever source names it", () => {
    expect(billOf([answer(0), ...telemetry("cyber")])).toEqual([0.55]);
    expect(billOf([answer(0), ...telemetry("bio")])).toEqual([1.55]);
    expect(billOf([answer(0)])).toEqual([1.55, "refusal"]);
    expect(deriveRecords([answer(0, { category: "cyber" })]).session.costNanos).toBe(550_000_000);
  });

  test("is a lower bound from telemetry alone, which lists one attempt", () => {
    expect(billOf(telemetry("cyber"))).toEqual([1.1, "unlisted"]);
  });

  test("leaves a side request in the totals on its own model", () => {
    const totals = { [FABLE]: { inputTokens: 100_000, outputTokens: 2000 }, "claude-haiku-4-5": { inputTokens: 1000 } };
    expect(billOf([answer(500), s.totals(12, totals)])).toEqual([1.576]);
  });

  test("is a switch, and the return from it is none", () => {
    const onFable = (seconds) => s.answer(seconds, `at-${seconds}`, used(10, 10), { model: FABLE });
    const { switches } = deriveRecords([onFable(1), answer(500), onFable(20)]).rows;
    expect(switches).toMatchObject([{ source: "fallback", fromName: FABLE, toName: OPUS }]);
  });
});

test("each iteration has the rate of its own prompt's size", () => {
  const iterations = [used(90_000, 0, { type: "message" }), used(110_000, 1000, { type: "message" })];
  const answer = s.answer(1, "two", used(200_000, 1000, { iterations }), { model: "claude-haiku-5-5" });
  expect(billOf([answer])).toEqual([0.0665]);
});

describe("Claude Code's own price", () => {
  const priced = (cost_usd) => log(2, "req-one", used(100_000, 100, { cost_usd }));

  test("is a caveat only above the list price", () => {
    expect([1.005, 1.005001, 0.5, 1.015].map((usd) => billOf([priced(usd)]))).toEqual([
      [1.005],
      [1.005],
      [1.005],
      [1.005, "unlisted"],
    ]);
  });

  test("is none for a lower contract rate, or where the transcript has the request", () => {
    const rates = { input: 5, output: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0 };
    expect(billOf([priced(1.005)], createPriceBook({ prices: [{ model: FABLE, rates }], aliases: [] }))).toEqual([0.5]);
    expect(billOf([priced(2), s.answer(1, "one", used(100_000, 100), { model: FABLE })])).toEqual([1.005]);
  });
});

test("telemetry makes up for a row with partial or invalid counts", () => {
  const rowOf = (usage, stop_reason) =>
    s.row(1, { type: "assistant", requestId: "req", message: { id: "one", model: FABLE, usage, stop_reason } });
  for (const row of [rowOf(used(100_000, 1), null), rowOf(used(-1, 500), "end_turn")]) {
    expect(billOf([row, log(2, "req", used(100_000, 100))])).toEqual([1.005]);
  }
});
