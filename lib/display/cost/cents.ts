import { sumOf } from "@/lib/common/lists";
import { toNanos } from "@/lib/model/usage";

const NANOS_PER_CENT = 1e7;

export const toCents = (usd: number): number => Math.round(toNanos(usd) / NANOS_PER_CENT);

const centsInAll = (amounts: readonly (number | null)[]): number =>
  Math.round(sumOf(amounts, (usd) => toNanos(usd ?? 0)) / NANOS_PER_CENT);

/**
 * Rounds amounts to cents so that they add up to their rounded sum: the spare cents go to the largest remainders. An
 * amount that gets no cent keeps its value, which is shown as less than one. `totalCents` may round the sum the other way.
 */
export function roundTogether(
  amounts: readonly (number | null)[],
  totalCents = centsInAll(amounts),
): (number | null)[] {
  const nanos = amounts.map((usd) => toNanos(usd ?? 0));
  const parts = nanos.map((amount) => {
    const cents = Math.floor(amount / NANOS_PER_CENT);
    return { cents, remainder: amount - cents * NANOS_PER_CENT };
  });
  const spare = totalCents - sumOf(parts, ({ cents }) => cents);
  for (const part of parts.toSorted((a, b) => b.remainder - a.remainder).slice(0, spare)) part.cents++;
  return parts.map(({ cents }, index) => (cents === 0 ? (amounts[index] ?? null) : cents / 100));
}

/** The rows, with each of these columns rounded together. */
export function roundColumns<Field extends string, Row extends Record<Field, number | null>>(
  rows: readonly Row[],
  ...fields: Field[]
): Row[] {
  const rounded = fields.map((field) => [field, roundTogether(rows.map((row) => row[field]))] as const);
  return rows.map((row, index) => ({
    ...row,
    ...Object.fromEntries(rounded.map(([field, column]) => [field, column[index]])),
  }));
}

type Costs = Record<"costUsd" | "subscriptionUsd", number | null>;

/** Both columns add up, and no row has more on subscriptions than it cost, which rounding them apart can give. */
export function roundCosts<Row extends Costs>(rows: readonly Row[]): Row[] {
  const [costs, subscribed] = [rows.map((row) => row.costUsd), rows.map((row) => row.subscriptionUsd)];
  const rest = roundTogether(
    rows.map(({ costUsd, subscriptionUsd }) => costUsd && costUsd - (subscriptionUsd ?? 0)),
    centsInAll(costs) - centsInAll(subscribed),
  );
  return roundColumns(rows, "subscriptionUsd").map((row, index) => ({
    ...row,
    costUsd: addShown([row.subscriptionUsd, rest[index] ?? null]),
  }));
}

/** Of amounts as they are shown. Unknown only when all are. */
export function addShown(amounts: readonly (number | null)[]): number | null {
  const known = amounts.filter((usd) => usd !== null);
  if (known.length === 0 && amounts.length > 0) return null;
  const cents = sumOf(known, (usd) => (Math.abs(usd) < 0.01 ? 0 : toCents(usd)));
  return cents === 0
    ? Math.min(
        0.009,
        sumOf(known, (usd) => usd),
      )
    : cents / 100;
}
