import { HOUR_MS, MINUTE_MS } from "@/lib/common/time";

export const TOKEN_KINDS = ["input", "output", "cacheRead", "cacheWrite5m", "cacheWrite1h"] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];
export type Tokens = Record<TokenKind, number>;

export type CacheTtl = "5m" | "1h";
export const TTL_MS: Record<CacheTtl, number> = { "5m": 5 * MINUTE_MS, "1h": HOUR_MS };

export const noTokens = (): Tokens => ({ input: 0, output: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0 });

export function addTokens(a: Tokens, b: Tokens): Tokens {
  const sum = noTokens();
  for (const kind of TOKEN_KINDS) sum[kind] = a[kind] + b[kind];
  return sum;
}

export const writtenTokens = (tokens: Tokens): number => tokens.cacheWrite5m + tokens.cacheWrite1h;
export const promptTokens = (tokens: Tokens): number => tokens.input + tokens.cacheRead + writtenTokens(tokens);

/** Money is kept in whole billionths of a dollar, so that every grouping adds up exactly. */
export const NANOS_PER_USD = 1e9;
export const toNanos = (usd: number): number => Math.round(usd * NANOS_PER_USD);

export function toUsd(nanos: number): number;
export function toUsd(nanos: number | null): number | null;
export function toUsd(nanos: number | null): number | null {
  return nanos === null ? null : nanos / NANOS_PER_USD;
}

/** Charts read buckets of this length, which add up to a day in every time zone. */
export const BUCKET_MS = 15 * 60_000;
export const bucketOf = (atMs: number): number => Math.floor(atMs / BUCKET_MS) * BUCKET_MS;
