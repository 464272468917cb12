import { sumOf } from "@/lib/common/lists";
import { toNanos } from "@/lib/model/usage";

const NANOS_PER_CENT = 1e7;

export const toCents = (usd: number): number => Math.round(toNanos(usd) / NANOS_PER_CENT);

/**
 * Rounds amounts to cents so that they add up to their rounded sum: the spare cents go to the largest remainders. An
 * amount that gets no cent keeps its value, which is shown as less than one.
 */
export function roundTogether(amounts: readonly (number | null)[]): (number | null)[] {
  const nanos = amounts.map((usd) => toNanos(usd ?? 0));
  const parts = nanos.map((amount) => {
    const cents = Math.floor(amount / NANOS_PER_CENT);
    return { cents, remainder: amount - cents * NANOS_PER_CENT };
  });
  const spare = Math.round(sumOf(parts, ({ remainder }) => remainder) / NANOS_PER_CENT);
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
