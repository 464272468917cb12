import { groupBy, type Some, sumOf } from "@/lib/common/lists";
import { moneyOf } from "@/lib/derive/cost/price";
import type { ModelUsage, PriceLine } from "@/lib/model/api/timeline";
import { promptTokens, TOKEN_KINDS, toNanos, toUsd } from "@/lib/model/usage";
import { type PriceBook, possiblePricings, priceNanos, type Rates } from "@/lib/pricing";
import { columns, type Queryable, type RowOf, sql } from "@/lib/server/db";
import { loadPriceBook } from "@/lib/server/watch/prices";
import type { PlacedSpan } from "./list-spans";

const REQUEST = columns("requests", "at", "model", "fast", "webSearches", "costNanos", ...TOKEN_KINDS);
type Request = RowOf<typeof REQUEST>;
type Priced = Request & { rates: Rates | undefined };

/** Rates are shown only if they give the stored cost. */
function ratesBehind(request: Request, book: PriceBook): Rates | undefined {
  const { model, fast, at, webSearches, costNanos } = request;
  const usual = { model, fast, atMs: at.getTime(), promptTokens: promptTokens(request) };
  return possiblePricings(usual)
    .flatMap((candidate) => book.ratesFor(candidate) ?? [])
    .find((rates) => moneyOf({ tokens: request, webSearches }, rates).costNanos === costNanos);
}

function usageOf(requests: Some<Priced>): ModelUsage {
  const [{ model, fast, rates, costNanos }] = requests;
  const line = (kind: PriceLine["kind"]): PriceLine => {
    const countOf = (request: Request) => request[kind === "webSearch" ? "webSearches" : kind];
    const rate = rates?.[kind] ?? null;
    const nanosOf = (request: Request) =>
      kind === "webSearch" ? toNanos(countOf(request) * (rate ?? 0)) : priceNanos(countOf(request), rate ?? 0);
    return { kind, count: sumOf(requests, countOf), rate, usd: rate === null ? null : toUsd(sumOf(requests, nanosOf)) };
  };
  return {
    model,
    fast,
    requests: requests.length,
    lines: [...TOKEN_KINDS, "webSearch" as const].map(line).filter(({ count }) => count > 0),
    usd: costNanos === null ? null : toUsd(sumOf(requests, (request) => request.costNanos ?? 0)),
  };
}

/** The arithmetic behind the cost of a response, or of all the responses of a turn or a subagent. */
export async function getUsage(db: Queryable, sessionId: string, { span, segment }: PlacedSpan): Promise<ModelUsage[]> {
  if (!span.tokens) return [];
  const spanIds = segment.spans
    .filter((one) => [one.id, one.turnId, one.parentId].includes(span.id))
    .map(({ id }) => id);
  const requests = await db.query(sql`
    SELECT ${REQUEST} FROM requests WHERE session_id = ${sessionId} AND segment = ${segment.segment} AND span_id = ANY(${spanIds})
    ORDER BY position`);
  const { book } = await loadPriceBook(db);
  const priced = requests.map((request): Priced => ({ ...request, rates: ratesBehind(request, book) }));
  const alike = groupBy(priced, ({ model, fast, rates, costNanos }) =>
    JSON.stringify([model, fast, rates, costNanos === null]),
  );
  return Array.from(alike.values(), usageOf);
}
