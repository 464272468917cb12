import { boundOf, type CaveatTotal } from "@/lib/model/cost-caveat";
import { formatUsd, formatUsdExact } from "./format";

const BOUNDS = {
  lower: { sign: "≥ ", words: "a lower bound" },
  upper: { sign: "≤ ", words: "an upper bound" },
  either: { sign: "≈ ", words: "not exact" },
};

export interface MoneyQualifiers {
  /** Claude Code's estimate, not a measured cost. */
  estimated?: boolean;
  /** Some tokens have no price, so the real cost is higher. */
  incomplete?: boolean;
  /** What makes it a bound. */
  caveats?: readonly CaveatTotal[];
  /** Up to six decimals, as in $1.1396. */
  exact?: boolean;
}

/** "≥ $1.14+", and the same in words. */
export function describeMoney(usd: number, { estimated, incomplete, caveats = [], exact }: MoneyQualifiers) {
  const side = boundOf(caveats);
  // Tokens with no price can take the cost past an upper bound.
  const bound = side === "upper" && incomplete ? "either" : side;
  const title = [
    formatUsdExact(usd),
    estimated && "estimated by Claude Code",
    incomplete && "plus tokens that have no price",
    bound && BOUNDS[bound].words,
  ];
  const amount = exact || (bound && usd < 0.01) ? formatUsdExact(usd) : formatUsd(usd);
  const text = `${bound ? BOUNDS[bound].sign : ""}${amount}${incomplete ? "+" : ""}`;
  return { text, title: title.filter(Boolean).join(", ") };
}
