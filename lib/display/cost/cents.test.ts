import fc from "fast-check";
import { expect, test } from "vitest";
import { sumOf } from "@/lib/common/lists";
import { formatUsd } from "../format";
import { addShown, roundCosts, roundTogether } from "./cents";

test.each([
  ["thirds", [1 / 3, 1 / 3, 1 / 3], [0.34, 0.33, 0.33]],
  ["an unknown amount", [1.006, null, 2.006], [1.01, null, 2]],
  ["less than a cent", [5, 0.001], [5, 0.001]],
  ["a saving among costs", [-1.006, 3.004], [-1, 3]],
])("rounding %s", (_name, amounts, expected) => {
  expect(roundTogether(amounts)).toEqual(expected);
});

test("any list adds up to its total as that is shown, and no amount moves by a cent or more", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5e9), { maxLength: 60 }), (nanos) => {
      const rounded = roundTogether(nanos.map((amount) => amount / 1e9));
      const totalUsd = sumOf(nanos, (amount) => amount) / 1e9;
      fc.pre(totalUsd >= 0.01);
      expect(formatUsd(addShown(rounded))).toBe(formatUsd(totalUsd));
      for (const [index, usd] of rounded.entries()) expect(Math.abs(usd - nanos[index] / 1e9)).toBeLessThan(0.01);
    }),
  );
});

test("costs and their part on subscriptions both add up, and a subscriber's two amounts are the same", () => {
  const part = fc.oneof(fc.constant(0), fc.integer({ min: 1e7, max: 5e9 }));
  fc.assert(
    fc.property(fc.array(fc.tuple(part, part), { maxLength: 60 }), (parts) => {
      const rows = parts.map(([billed, plan]) => ({ costUsd: (billed + plan) / 1e9, subscriptionUsd: plan / 1e9 }));
      const rounded = roundCosts(rows);
      for (const field of ["costUsd", "subscriptionUsd"]) {
        expect(formatUsd(addShown(rounded.map((row) => row[field])))).toBe(formatUsd(sumOf(rows, (row) => row[field])));
      }
      for (const [index, { costUsd, subscriptionUsd }] of rounded.entries()) {
        expect(costUsd === subscriptionUsd).toBe(parts[index][0] === 0);
      }
    }),
  );
});
