import { sumOf } from "@/lib/common/lists";
import { createPriceBook, type PriceBook, priceNanos } from "@/lib/pricing";
import { columns, type Queryable, type RowOf, type Sql, sql } from "@/lib/server/db";
import { loadPriceBook } from "@/lib/server/watch/prices";

const LIST = createPriceBook();

const ESTIMATE = columns("switches s", "at", "toName", "ttl", "contextTokens", "estimatedNanos", "pricing");

/**
 * Claude Code estimates at list prices, unless it was configured with others. This is what the team's own rates add to
 * an estimate, so that a discount does not pass for a bad forecast.
 */
export function adjustmentNanos(book: PriceBook, estimate: RowOf<typeof ESTIMATE>): number {
  const { at, toName, ttl, contextTokens, estimatedNanos, pricing } = estimate;
  if (!toName || !estimatedNanos || pricing === "configured") return 0;
  const request = { model: toName, atMs: at.getTime(), promptTokens: contextTokens ?? 0 };
  const [own, listed] = [book, LIST].map(
    (prices) => prices.ratesFor(request)?.[ttl === "1h" ? "cacheWrite1h" : "cacheWrite5m"],
  );
  if (own === undefined) return 0;
  if (listed) return Math.round(estimatedNanos * (own / listed - 1));
  return contextTokens === null ? 0 : priceNanos(contextTokens, own) - estimatedNanos;
}

/** The same for all of some `switches s`. */
export async function estimateAdjustmentNanos(db: Queryable, where: Sql): Promise<number> {
  const { book, hasOwnRates } = await loadPriceBook(db);
  if (!hasOwnRates) return 0;
  const estimates = await db.query(sql`SELECT ${ESTIMATE} FROM switches s WHERE ${where}`);
  return sumOf(estimates, (estimate) => adjustmentNanos(book, estimate));
}
