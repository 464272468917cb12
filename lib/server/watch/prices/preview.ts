import { groupBy, sumOf } from "@/lib/common/lists";
import { moneyOf } from "@/lib/derive/cost/price";
import type { PriceEffect, PricePreview } from "@/lib/model/api/prices";
import type { PriceOverrides } from "@/lib/model/prices";
import { promptTokens, TOKEN_KINDS, type Tokens, toUsd } from "@/lib/model/usage";
import { createPriceBook, LIST_PRICES, type PriceBook, type PricedRequest, possiblePricings } from "@/lib/pricing";
import { columns, computed, type Queryable, type RowOf, sql } from "@/lib/server/db";
import { columnOf } from "@/lib/server/db/schema";

const PROMPT = sql`input + cache_read + cache_write_5m + cache_write_1h`;
const TOKEN_SUMS = TOKEN_KINDS.map((kind) => [kind, sql.raw(`sum(${columnOf(kind)})`)]);
const ALIKE = sql`${columns("requests", "model", "fast")},
  ${computed<{ at: Date; smallestPrompt: number; webSearches: number; costNanos: number | null }>({
    at: sql`min(at)`,
    smallestPrompt: sql`min(CASE WHEN thread = 'unitemised' THEN 0 ELSE ${PROMPT} END)`,
    webSearches: sql`sum(web_searches)`,
    costNanos: sql`sum(cost_nanos)`,
  })},
  ${computed<Tokens>(Object.fromEntries(TOKEN_SUMS))}`;
type Alike = RowOf<typeof ALIKE>;

/** Requests that have the same rates under both sets of prices. Their stored output rate tells regions apart. */
function sumAlike(db: Queryable, overrides: PriceOverrides[]): Promise<Alike[]> {
  const prices = [LIST_PRICES, ...overrides].flatMap(({ prices }) => prices);
  const longFrom = [...new Set(prices.flatMap(({ longContext }) => (longContext ? longContext.aboveTokens + 1 : [])))];
  return db.query(sql`
    SELECT ${ALIKE} FROM requests WHERE caveat IS DISTINCT FROM 'unreadable'
    GROUP BY model, fast, (at AT TIME ZONE 'UTC')::date, thread = 'unitemised', cost_nanos = 0,
      width_bucket(${PROMPT}, ${longFrom.sort((a, b) => a - b)}::bigint[]), round(output_nanos::float8 / nullif(output, 0))`);
}

function repriced(alike: Alike, before: PriceBook, after: PriceBook) {
  const { model, fast, at, smallestPrompt, webSearches, costNanos } = alike;
  const nanosBy = (book: PriceBook, request: PricedRequest) => {
    const rates = book.ratesFor(request);
    return rates && moneyOf({ tokens: alike, webSearches }, rates).costNanos;
  };
  const usual = { model, fast, atMs: at.getTime(), promptTokens: smallestPrompt };
  const gapOf = (request: PricedRequest) => Math.abs((nanosBy(before, request) ?? 0) - (costNanos ?? 0));
  const request = costNanos ? possiblePricings(usual).reduce((a, b) => (gapOf(b) < gapOf(a) ? b : a)) : usual;
  const [was, willBe] = [nanosBy(before, request), nanosBy(after, request)];
  // A refusal that was not billed stays free.
  const isFree = costNanos === 0 && !!was;
  return { model, tokens: promptTokens(alike) + alike.output, was: isFree ? 0 : was, willBe: isFree ? 0 : willBe };
}

const effectOf = (parts: ReturnType<typeof repriced>[]): PriceEffect => ({
  beforeUsd: toUsd(sumOf(parts, ({ was }) => was)),
  afterUsd: toUsd(sumOf(parts, ({ willBe }) => willBe)),
  unpricedBefore: sumOf(parts, ({ was, tokens }) => (was === null ? tokens : 0)),
  unpricedAfter: sumOf(parts, ({ willBe, tokens }) => (willBe === null ? tokens : 0)),
});

/** What all recorded requests would cost under other prices. It prices their stored sums, and derives nothing. */
export async function previewPrices(
  db: Queryable,
  stored: PriceOverrides,
  wanted: PriceOverrides,
): Promise<PricePreview> {
  const [before, after] = [createPriceBook(stored), createPriceBook(wanted)];
  const parts = (await sumAlike(db, [stored, wanted])).map((alike) => repriced(alike, before, after));
  const size = ({ beforeUsd, afterUsd }: PriceEffect) => Math.abs(afterUsd - beforeUsd);
  const models = [...groupBy(parts, ({ model }) => model)]
    .map(([model, own]) => ({ model, ...effectOf(own) }))
    .filter((effect) => size(effect) > 0 || effect.unpricedBefore !== effect.unpricedAfter)
    .sort((a, b) => size(b) - size(a));
  const leftOut = stored.aliases.map(({ id }) => id).filter((id) => before.nameOf(id) !== after.nameOf(id));
  return { total: effectOf(parts), models, leftOut };
}
