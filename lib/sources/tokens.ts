import type { StatementOf } from "@/lib/model/fact";
import { countOf, flag } from "./fields";

/** A source's token counts, as it gives them. */
interface Counts {
  input: unknown;
  output: unknown;
  cacheRead: unknown;
  written: unknown;
  written5m: unknown;
  written1h: unknown;
}

const isGiven = (count: unknown): boolean => count !== undefined && count !== null;

/** Some clients give only the total of a write, and some only its parts. What no part accounts for counts as 5-minute. */
export function readTokens(counts: Counts): Pick<StatementOf<"response">, "tokens" | "split" | "unreadable"> {
  const cacheWrite1h = countOf(counts.written1h) ?? 0;
  return {
    tokens: {
      input: countOf(counts.input) ?? 0,
      output: countOf(counts.output) ?? 0,
      cacheRead: countOf(counts.cacheRead) ?? 0,
      cacheWrite5m: Math.max(countOf(counts.written5m) ?? 0, (countOf(counts.written) ?? 0) - cacheWrite1h),
      cacheWrite1h,
    },
    split: flag(counts.written5m !== undefined || counts.written1h !== undefined),
    unreadable: flag(Object.values(counts).some((count) => isGiven(count) && countOf(count) === undefined)),
  };
}
