import { describe, expect, test } from "vitest";
import { modelPriceSchema } from "@/lib/model/prices";
import { canonicalName, createPriceBook, LIST_PRICES, priceNanos } from ".";

const book = createPriceBook();
const atMs = Date.parse("2027-01-01");
const ratesOf = (model, more = {}, from = book) => from.ratesFor({ model, atMs, promptTokens: 1000, ...more });
const PROFILE = "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/a1b2c3";

describe("names", () => {
  test.each([
    ["claude-opus-5", "claude-opus-5"],
    ["claude-opus-5[1m]", "claude-opus-5"],
    ["Claude-Opus-5-5[1M]", "claude-opus-5-5"],
    ["claude-sonnet-4-5-20250929", "claude-sonnet-4-5"],
    ["claude-opus-4-20250514", "claude-opus-4"],
    ["claude-opus-4-0", "claude-opus-4"],
    ["claude-3-5-haiku-20241022", "claude-3-5-haiku"],
    ["claude-3-7-sonnet-latest", "claude-3-7-sonnet"],
    ["anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5"],
    ["us.anthropic.claude-opus-4-6-v1[1m]", "claude-opus-4-6"],
    ["us-gov.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-haiku-4-5"],
    ["global.anthropic.claude-opus-5", "claude-opus-5"],
    ["arn:aws:bedrock:eu-west-1:123456789012:inference-profile/eu.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"],
    ["claude-sonnet-4-5@20250929", "claude-sonnet-4-5"],
    ["claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet"],
  ])("%s is %s, and has its price", (id, name) => {
    expect(book.nameOf(id)).toBe(name);
    expect(ratesOf(id)).not.toBeNull();
    expect(ratesOf(id)).toEqual(ratesOf(name, { geo: /\b(us|gov|eu)\./.test(id) ? "regional" : undefined }));
  });

  test.each(["claude-opus-5-9", "claude-opus-50", "claude-opus-5-mini", "opus", "My-Gateway", "constructor", PROFILE])(
    "%s keeps its id and is unpriced",
    (id) => {
      expect(book.nameOf(id)).toBe(id);
      expect(ratesOf(id)).toBeNull();
    },
  );
});

describe("list prices", () => {
  test("each entry is valid, canonical and alone on its day", () => {
    for (const price of LIST_PRICES.prices) {
      expect(modelPriceSchema.parse(price)).toEqual(price);
      expect(canonicalName(price.model)).toBe(price.model);
    }
    expect(new Set(LIST_PRICES.prices.map((p) => `${p.model} ${p.from}`)).size).toBe(LIST_PRICES.prices.length);
  });

  test("a write is priced by its TTL", () => {
    const rates = ratesOf("claude-opus-5");
    expect(priceNanos(182_340, rates.cacheWrite5m)).toBe(1_139_625_000);
    expect(priceNanos(100_000, rates.cacheWrite1h)).toBe(1_000_000_000);
  });

  test("fast mode raises cache rates too, and is unpriced where its rate is unknown", () => {
    const fast = { input: 10, output: 50, cacheRead: 1, cacheWrite5m: 12.5, cacheWrite1h: 20, webSearch: 0.01 };
    expect(ratesOf("claude-opus-5", { fast: true })).toEqual(fast);
    expect(ratesOf("claude-opus-4-7", { fast: true })).toMatchObject({ input: 30, output: 150, cacheRead: 3 });
    expect(ratesOf("claude-opus-5-6", { fast: true })).toMatchObject({ input: 8, output: 40, cacheRead: 0.4 });
    expect(ratesOf("claude-fable-5-1", { fast: true })).toBeNull();
  });

  test("a long prompt reprices the whole request", () => {
    expect(ratesOf("claude-haiku-5-5", { promptTokens: 100_000 })).toMatchObject({ input: 0.1, output: 0.5 });
    expect(ratesOf("claude-haiku-5-5", { promptTokens: 100_001 })).toMatchObject({ input: 0.5, output: 2.5 });
    expect(ratesOf("claude-opus-4-6", { promptTokens: 900_000 }).input).toBe(5);
  });

  test.each([
    ["claude-opus-4-6", 10, 5],
    ["claude-sonnet-4-6", 6, 3],
  ])("%s lost its long-context premium on 2026-03-13", (model, before, after) => {
    const inputOn = (day) => ratesOf(model, { promptTokens: 200_001, atMs: Date.parse(day) }).input;
    expect([inputOn("2026-03-12"), inputOn("2026-03-13")]).toEqual([before, after]);
  });

  test("the US-only surcharge stacks, on the models that have one", () => {
    expect(ratesOf("claude-opus-5", { geo: "us" }).cacheWrite5m).toBe(6.875);
    expect(ratesOf("claude-opus-5", { geo: "us", fast: true }).output).toBe(55);
    expect(ratesOf("claude-opus-5", { geo: "not_available" }).input).toBe(5);
    expect(ratesOf("claude-sonnet-4-5", { geo: "us" }).input).toBe(3);
  });

  test.each([
    ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", 3.3],
    ["arn:aws:bedrock:eu-west-1:123456789012:inference-profile/eu.anthropic.claude-opus-4-6-v1", 5.5],
    ["global.anthropic.claude-sonnet-4-5-20250929-v1:0", 3],
    ["us.anthropic.claude-sonnet-4-20250514-v1:0", 3],
    ["claude-sonnet-4-5@20250929", 3],
  ])("input on %s costs %d", (id, input) => {
    expect([ratesOf(id).input, ratesOf(id, { geo: id.includes("4-6") ? "us" : undefined }).input]).toEqual([
      input,
      input,
    ]);
  });

  test("a request pays the price of its day", () => {
    expect(ratesOf("claude-sonnet-5-5", { atMs: Date.parse("2026-10-06T23:59:59Z") }).cacheRead).toBe(0.2);
    expect(ratesOf("claude-sonnet-5-5", { atMs: Date.parse("2026-10-07") }).cacheRead).toBe(0.1);
  });
});

describe("an owner's overrides", () => {
  const rates = { input: 1, output: 2, cacheRead: 0.5, cacheWrite5m: 3, cacheWrite1h: 4 };
  const custom = createPriceBook({
    prices: [
      { model: "claude-opus-5", from: "2026-12-01", rates },
      { model: "house-model", rates },
    ],
    aliases: [{ id: PROFILE, model: "claude-sonnet-4-5-20250929" }],
  });

  test("map an id to a model", () => {
    expect(custom.nameOf(`${PROFILE}[1m]`)).toBe("claude-sonnet-4-5");
    expect(ratesOf(PROFILE, {}, custom).input).toBe(3);
  });

  test("add a model", () => {
    expect(ratesOf("house-model", {}, custom)).toMatchObject(rates);
  });

  test("replace a list price from their day on", () => {
    expect(ratesOf("us.anthropic.claude-opus-5", {}, custom)).toMatchObject(rates);
    expect(ratesOf("claude-opus-5", { atMs: Date.parse("2026-11-30") }, custom).input).toBe(5);
  });
});

describe("contract rates follow the list's premiums", () => {
  const [firstSonnet, laterSonnet] = LIST_PRICES.prices.filter(({ model }) => model === "claude-sonnet-4-6");
  const halved = (rates) => Object.fromEntries(Object.entries(rates).map(([kind, rate]) => [kind, rate / 2]));
  const bookWith = (price) => createPriceBook({ prices: [price], aliases: [] });
  const large = (day, from) =>
    ratesOf("claude-sonnet-4-6", { promptTokens: 500_000, atMs: Date.parse(day) }, from).input;

  test("a long-context premium ends on the day that the list's did", () => {
    const contract = bookWith({ ...firstSonnet, rates: halved(firstSonnet.rates) });
    expect([large("2026-03-12", contract), large("2026-03-13", contract)]).toEqual([6, 1.5]);
  });

  test("one that was entered for a later day holds", () => {
    expect(large("2027-01-01", bookWith({ ...laterSonnet, longContext: firstSonnet.longContext }))).toBe(6);
  });

  test("fast mode keeps its premium, unless it has rates of its own", () => {
    const price = {
      model: "claude-opus-5",
      rates: { ...ratesOf("claude-opus-5"), input: 4, output: 10, cacheRead: 0.4 },
    };
    const fast = (own) => ratesOf("claude-opus-5", { fast: true }, bookWith(own));
    expect(fast(price)).toMatchObject({ input: 8, output: 20, cacheRead: 0.8 });
    expect(fast({ ...price, fast: { input: 6, output: 7 } })).toMatchObject({ input: 6, output: 7 });
  });
});

describe("a discount", () => {
  const discounted = (discounts, prices = []) => createPriceBook({ prices, aliases: [], discounts });

  test("lowers every rate of every list entry and tier by its percentage", () => {
    const cheaper = discounted([{ percent: 15 }]);
    for (const { model, from = "2026-01-01" } of LIST_PRICES.prices) {
      for (const tier of [{}, { fast: true }, { promptTokens: 500_000 }, { geo: "us" }, { geo: "regional" }]) {
        const request = { ...tier, atMs: Date.parse(from) };
        const listed = ratesOf(model, request);
        const expected = listed && Object.entries(listed).map(([kind, rate]) => [kind, expect.closeTo(rate * 0.85, 9)]);
        expect(ratesOf(model, request, cheaper)).toEqual(expected && Object.fromEntries(expected));
      }
    }
  });

  test.each([
    ["before its day", [{ percent: 20, from: "2027-01-02" }], 5],
    ["until the next", [{ percent: 20 }, { percent: 0, from: "2027-01-01" }], 5],
    [
      "for the model, over a later one for all",
      [
        { percent: 40, model: "claude-opus-5" },
        { percent: 20, from: "2026-06-01" },
      ],
      3,
    ],
    ["for another model", [{ percent: 40, model: "claude-opus-5-5" }, { percent: 20 }], 4],
  ])("%s", (_name, discounts, input) => {
    expect(ratesOf("claude-opus-5", {}, discounted(discounts)).input).toBe(input);
  });

  test("does not lower contract rates, nor price an unknown model", () => {
    const both = discounted([{ percent: 50 }], [{ model: "claude-opus-5", rates: ratesOf("claude-sonnet-5") }]);
    expect([ratesOf("claude-opus-5", {}, both).input, ratesOf("house", {}, both)]).toEqual([2, null]);
  });
});
