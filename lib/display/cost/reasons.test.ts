import { expect, test } from "vitest";
import { costReasons } from "./reasons";

const row = (key: string, requests: number, avoidableUsd: number | null, tokens: object) => ({
  key,
  requests,
  avoidableUsd,
  tokens: { input: 0, output: 900, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0, ...tokens },
});
const advice = (savingUsd: number) => [{ title: "A 1-hour cache", savingUsd, action: "Set it." }];

test("names the size of the requests, the largest waste and the best change", () => {
  const rows = [
    row("growth", 7, 0, { cacheRead: 350_000 }),
    row("model_switch", 1, 0.18, { cacheWrite1h: 50_000 }),
    row("idle_expiry", 2, 0.77, { cacheWrite5m: 100_000 }),
  ];
  expect(costReasons(rows, advice(0.4))).toEqual([
    "Every request pays for its whole context again. There were 10, of 50k tokens on average.",
    "$0.95 went on writing what had been cached before, $0.77 of it after a pause that outlasted the cache.",
    "A 1-hour cache would have saved $0.40. Set it.",
  ]);
});

test("says nothing of what is unknown, or of a change that would have cost more", () => {
  expect(costReasons([row("first_request", 1, null, { cacheWrite5m: 9000 })], advice(-2))).toEqual([]);
  expect(costReasons([], [])).toEqual([]);
});
