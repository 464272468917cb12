import { expect, test } from "vitest";
import { budgetSettingsSchema } from "@/lib/model/api/budgets";
import { priceOverridesSchema } from "@/lib/model/prices";
import { parseInput } from "@/lib/server/http/parse-input";
import { formErrorMessage } from "./form-errors";
import { HttpError } from "./http";

const LABELS = {
  amountUsd: "Amount in US dollars",
  "rates.input": "Input",
  "fast.output": "Fast output",
  "longContext.rates.input": "Long input",
};
const rates = { input: 1, output: 1, cacheRead: 1, cacheWrite5m: 1, cacheWrite1h: 1 };
const price = (fields) => [priceOverridesSchema, { aliases: [], prices: [{ model: "house", rates, ...fields }] }];
const budget = { scope: "team", target: null, period: "month", amountUsd: 5 };
const budgets = (...list) => [budgetSettingsSchema, { timeZone: "UTC", budgets: list }];

test.each([
  ["Input must be at most 10,000.", price({ rates: { ...rates, input: 20_000 } })],
  ["Fast output must be given.", price({ fast: { input: 2 } })],
  ["Long input must be given.", price({ longContext: { aboveTokens: 5 } })],
  ["Regional factor must be at least 1.", price({ regionalFactor: 0.5 })],
  ["Amount in US dollars must be more than 0.", budgets({ ...budget, amountUsd: 0 })],
  ["Period is not valid.", budgets({ ...budget, period: "year" })],
])("%s", (expected, [schema, input]) => {
  expect.assertions(1);
  try {
    parseInput(schema, input);
  } catch ({ status, code, message, problems }) {
    expect(formErrorMessage(new HttpError(status, code, message, problems), LABELS)).toBe(expected);
  }
});
