import { Money } from "@/components/ui/money";
import { formatExact, formatUsdExact } from "@/lib/display/format";

/** The shortest rate that gives the amount. An estimate comes rounded to four decimals. */
function rateOf(tokens: number, usd: number, estimated?: boolean): number | undefined {
  const rates = [2, 3, 4, 5].map((digits) => Number(((usd / tokens) * 1e6).toPrecision(digits)));
  return rates.find((rate) => Math.abs((tokens * rate) / 1e6 - usd) <= (estimated ? 5e-5 : 1e-9)) ?? rates.at(-1);
}

/** "$1.1396 = 182,340 tokens × $6.25 a million", as far as the parts are known. */
export function Arithmetic({
  tokens,
  usd,
  estimated,
}: {
  tokens: number | null;
  usd: number | null;
  estimated?: boolean;
}) {
  const rate = tokens && usd ? rateOf(tokens, usd, estimated) : null;
  return (
    <>
      <Money usd={usd} exact />
      {!!tokens && (
        <span className="text-muted tabular-nums">
          {rate
            ? ` = ${formatExact(tokens)} tokens × ${formatUsdExact(rate)} a million`
            : ` for ${formatExact(tokens)} tokens`}
        </span>
      )}
    </>
  );
}
