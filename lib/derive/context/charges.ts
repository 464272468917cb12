import { sumOf } from "@/lib/common/lists";
import { PREFIX_KINDS, type Thirds } from "@/lib/model/context";
import type { RequestRow } from "@/lib/model/rows";
import { promptTokens, writtenTokens } from "@/lib/model/usage";
import type { PartSum, Request } from "./thread";

/** What a request counted and paid for one token of its context. */
export interface Charge {
  input: number;
  cacheRead: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
  costNanos: number;
  cacheWriteNanos: number;
  avoidableNanos: number;
}

export const isPrefix = ({ kind }: Pick<PartSum, "kind">): boolean => PREFIX_KINDS.includes(kind);

export const promptNanosOf = ({
  inputNanos,
  cacheReadNanos = 0,
  cacheWriteNanos = 0,
}: RequestRow): number | undefined =>
  inputNanos === undefined ? undefined : inputNanos + cacheReadNanos + cacheWriteNanos;

export function thirdsOf({ earlier, added }: Request): Thirds<number> {
  const tokensIn = (parts: PartSum[], prefix: boolean) =>
    sumOf(parts, (part) => (isPrefix(part) === prefix ? part.tokens : 0));
  return [tokensIn(earlier, true) + tokensIn(added, true), tokensIn(earlier, false), tokensIn(added, false)];
}

/** A prompt is read from the cache as far as that reaches, then written up to its last breakpoint. The rest is input. */
export function chargesOf(row: RequestRow, thirds: Thirds<number>): Thirds<Charge> {
  const written = writtenTokens(row);
  // Where the model ran more than once, the request counted its context more than once.
  const passes = promptTokens(row) / (sumOf(thirds, (tokens) => tokens) || 1);
  let start = 0;
  return thirds.map((tokens) => {
    const [from, to] = [start, start + tokens * passes];
    start = to;
    /** The share of the tokens from `offset` on, `count` of them, that falls on each token of this third. */
    const share = (offset: number, count: number) =>
      count > 0 && tokens > 0 ? Math.max(0, Math.min(to, offset + count) - Math.max(from, offset)) / count / tokens : 0;
    const [read, write] = [share(0, row.cacheRead), share(row.cacheRead, written)];
    const input = share(row.cacheRead + written, row.input);
    const cacheWriteNanos = write * (row.cacheWriteNanos ?? 0);
    return {
      input: input * row.input,
      cacheRead: read * row.cacheRead,
      cacheWrite5m: write * row.cacheWrite5m,
      cacheWrite1h: write * row.cacheWrite1h,
      costNanos: input * (row.inputNanos ?? 0) + read * (row.cacheReadNanos ?? 0) + cacheWriteNanos,
      cacheWriteNanos,
      avoidableNanos: share(row.cacheRead, row.rewrittenTokens) * (row.avoidableNanos ?? 0),
    };
  }) as Thirds<Charge>;
}
