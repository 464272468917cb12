import { UNKNOWN } from "@/lib/display/format";
import { describeMoney, type MoneyQualifiers } from "@/lib/display/money";

export function Money({ usd, ...qualifiers }: { usd: number | null | undefined } & MoneyQualifiers) {
  if (usd === null || usd === undefined) {
    return (
      <span title="Unknown" className="text-muted">
        {UNKNOWN}
      </span>
    );
  }
  const { text, title } = describeMoney(usd, qualifiers);
  return (
    <span title={title} className="whitespace-nowrap tabular-nums">
      {text}
      {qualifiers.estimated && <span className="font-normal text-muted text-xs tracking-normal"> est.</span>}
    </span>
  );
}
