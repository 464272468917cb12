import { formatUsd, formatUsdExact, UNKNOWN } from "@/lib/client/format";
import { boundOf, type CaveatTotal } from "@/lib/model/cost-caveat";

const BOUNDS = {
  lower: { sign: "≥ ", words: "a lower bound" },
  upper: { sign: "≤ ", words: "an upper bound" },
  either: { sign: "≈ ", words: "not exact" },
};

interface Props {
  usd: number | null | undefined;
  /** Claude Code's estimate, not a measured cost. */
  estimated?: boolean;
  /** Some tokens have no price, so the real cost is higher. */
  incomplete?: boolean;
  /** What makes it a bound. */
  caveats?: readonly CaveatTotal[];
  /** Up to six decimals, as in $1.1396. */
  exact?: boolean;
}

export function Money({ usd, estimated, incomplete, caveats = [], exact }: Props) {
  if (usd === null || usd === undefined) {
    return (
      <span title="Unknown" className="text-muted">
        {UNKNOWN}
      </span>
    );
  }
  const side = boundOf(caveats);
  // Tokens with no price can take the cost past an upper bound.
  const bound = side === "upper" && incomplete ? "either" : side;
  const title = [
    formatUsdExact(usd),
    estimated && "estimated by Claude Code",
    incomplete && "plus tokens that have no price",
    bound && BOUNDS[bound].words,
  ];
  return (
    <span title={title.filter(Boolean).join(", ")} className="whitespace-nowrap tabular-nums">
      {bound && BOUNDS[bound].sign}
      {exact || (bound && usd < 0.01) ? formatUsdExact(usd) : formatUsd(usd)}
      {incomplete && "+"}
      {estimated && <span className="font-normal text-muted text-xs tracking-normal"> est.</span>}
    </span>
  );
}
