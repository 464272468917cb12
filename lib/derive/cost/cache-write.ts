import type { CacheCause } from "@/lib/model/cache";
import type { RequestRow } from "@/lib/model/rows";
import { type CacheTtl, TTL_MS, writtenTokens } from "@/lib/model/usage";
import { type PriceBook, priceNanos } from "@/lib/pricing";
import { caveatOf, isBilled } from "./caveats";
import { otherTtlOf } from "./other-ttl";
import { costOf, NO_CHARGE, ratesOf } from "./price";
import { lastPromptOf, type Response } from "./responses";

/** What a thread's last request left in the cache. */
export interface CacheState {
  at: number;
  model: string;
  cachedTokens: number;
  ttl: CacheTtl;
  /** A compaction has since replaced that context. */
  compacted?: true;
}

export interface Explanation {
  cause: CacheCause;
  inferred: boolean;
}

/** A request often reads a little less than the last one cached, as the tail of a prompt is rewritten. */
const TAIL_TOKENS = 1024;

/** The cache's clock runs from the start of a request. */
export const clockOf = (response: Response): number => response.sentAt ?? response.at;

export const isWarm = (state: Pick<CacheState, "at" | "ttl">, at: number): boolean =>
  at - state.at <= TTL_MS[state.ttl];

function ttlWritten({ tokens }: Response): CacheTtl | undefined {
  if (tokens.cacheWrite1h > 0) return "1h";
  return tokens.cacheWrite5m > 0 ? "5m" : undefined;
}

export function cacheAfter(response: Response, before: CacheState | undefined): CacheState {
  const prompt = lastPromptOf(response);
  const ttl = ttlWritten(response) ?? before?.ttl ?? "5m";
  const cachedTokens = response.unreadable && before ? before.cachedTokens : prompt.cacheRead + writtenTokens(prompt);
  return { at: clockOf(response), model: response.model, cachedTokens, ttl };
}

/** Tokens that were cached before, and that this request wrote instead of reading. */
function rewrittenTokensOf({ tokens, iterations, unreadable }: Response, before: CacheState | undefined): number {
  if (!before || before.compacted || unreadable) return 0;
  const first = iterations?.[0] ?? tokens;
  return Math.min(writtenTokens(tokens), writtenTokens(first), Math.max(0, before.cachedTokens - first.cacheRead));
}

function statedCause(missCause = ""): CacheCause | undefined {
  if (missCause.includes("model_changed")) return "model_switch";
  if (/ttl|expir/.test(missCause)) return "idle_expiry";
  return /_changed|_rewritten/.test(missCause) ? "prompt_changed" : undefined;
}

/** Why a request wrote, where no switch or resume came just before it. */
export function explainWrite(response: Response, before: CacheState | undefined): Explanation {
  if (response.thread === "side") {
    return { cause: response.purpose === "compaction" ? "compaction" : "side_request", inferred: false };
  }
  if (!before) return { cause: response.thread === "main" ? "first_request" : "subagent_start", inferred: false };
  if (before.compacted) return { cause: "compaction", inferred: true };
  const stated = statedCause(response.missCause);
  if (stated) return { cause: stated, inferred: false };
  if (rewrittenTokensOf(response, before) < TAIL_TOKENS) return { cause: "growth", inferred: true };
  return { cause: isWarm(before, clockOf(response)) ? "unexplained" : "idle_expiry", inferred: true };
}

export function requestRowOf(
  response: Response,
  before: CacheState | undefined,
  { cause, inferred }: Explanation,
  prices: PriceBook,
): RequestRow {
  const written = writtenTokens(response.tokens);
  const missed = rewrittenTokensOf(response, before);
  const isTail = cause === "growth" || (cause === "compaction" && missed < TAIL_TOKENS);
  const rewrittenTokens = isTail ? 0 : missed;
  const rates = response.unreadable ? null : ratesOf(prices, response);
  const money = isBilled(response) === false ? NO_CHARGE : rates && costOf(prices, response, rates);
  const rewriteNanos = money && written > 0 ? Math.round((money.cacheWriteNanos * rewrittenTokens) / written) : 0;
  const row: RequestRow = {
    at: response.at,
    spanId: response.id,
    thread: response.thread,
    model: prices.nameOf(response.model),
    agentType: response.agentType,
    ...response.tokens,
    webSearches: response.webSearches,
    fast: response.fast,
    ...money,
    cause: written > 0 ? cause : undefined,
    causeInferred: written > 0 && inferred,
    missCause: response.missCause,
    rewrittenTokens,
    avoidableNanos: rates ? Math.max(0, rewriteNanos - priceNanos(rewrittenTokens, rates.cacheRead)) : undefined,
    gapMs: before && Math.max(0, clockOf(response) - before.at),
    ...caveatOf(response, money?.costNanos),
  };
  if (!rates || response.thread !== "main") return row;
  return Object.assign(row, otherTtlOf(row, cacheAfter(response, before).ttl, rates));
}
