import type { RequestRow, SwitchRow } from "@/lib/model/rows";
import { writtenTokens } from "@/lib/model/usage";
import { type PriceBook, priceNanos } from "@/lib/pricing";
import { type CacheState, cacheAfter, clockOf, isWarm } from "./cache-write";
import { ratesOf, writeNanos } from "./price";
import type { Response } from "./responses";

/** The main thread as its next request finds it. */
interface Unsettled {
  /** The switches and resumes since the last request. */
  waiting: readonly SwitchRow[];
  /** The requests of compactions since the first of them. */
  compactions: readonly Response[];
  cache: CacheState | undefined;
  prices: PriceBook;
}

/** Writes into the waiting entries what the request after them really wrote, and what that cost extra. */
export function settle(unsettled: Unsettled, response: Response, row: RequestRow): void {
  const { waiting, cache } = unsettled;
  row.estimatedNanos = waiting.findLast((entry) => entry.estimatedNanos !== undefined)?.estimatedNanos;
  for (const kind of ["resume", "switch"]) {
    const entry = waiting.findLast((candidate) => candidate.kind === kind);
    if (!entry) continue;
    entry.writtenTokens = writtenTokens(response.tokens);
    entry.actualNanos = row.cacheWriteNanos;
    entry.extraNanos = kind === "resume" ? row.avoidableNanos : extraNanos(unsettled, entry, response, row);
    entry.settledSpanId = response.id;
    entry.toModel ??= response.model;
    entry.toName ??= row.model;
    entry.ttl ??= cacheAfter(response, cache).ttl;
  }
}

/** A cache that was warm at the switch may have expired by the next request, with or without the switch. */
function wouldHaveBeenWarm({ waiting, cache }: Unsettled, at: number): boolean {
  const first = waiting.find((entry) => entry.kind === "switch");
  if (!first?.warm) return first?.warm ?? (cache !== undefined && isWarm(cache, at));
  const ttl = first.ttl ?? cache?.ttl ?? "5m";
  // Claude Code knows of requests that may not be on record.
  const lastUsedAt = cache && isWarm({ at: cache.at, ttl }, first.at) ? cache.at : first.at;
  return isWarm({ at: lastUsedAt, ttl }, at);
}

/** The write, less what the same tokens would have cost on the model that ran last. */
function extraNanos(unsettled: Unsettled, entry: SwitchRow, response: Response, row: RequestRow): number | undefined {
  if (row.cause === "first_request") return 0;
  const { cache, prices } = unsettled;
  const oldModel = cache?.model ?? (entry.source === "resume" ? response.model : entry.fromModel);
  const compactions = unsettled.compactions.filter(
    ({ model }) => prices.nameOf(model) === prices.nameOf(response.model),
  );
  const warm = wouldHaveBeenWarm(unsettled, clockOf(compactions[0] ?? response));
  let extra = 0;
  for (const write of [...compactions, response]) {
    const paid = ratesOf(prices, write);
    const old = oldModel ? ratesOf(prices, { ...write, model: oldModel, fast: false }) : null;
    if (!paid || !old || write.unreadable) return undefined;
    const otherwise = warm ? priceNanos(writtenTokens(write.tokens), old.cacheRead) : writeNanos(write.tokens, old);
    extra += writeNanos(write.tokens, paid) - otherwise;
  }
  return extra;
}
