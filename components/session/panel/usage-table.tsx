import { Money } from "@/components/ui/money";
import { PanelSection } from "@/components/ui/side-panel";
import { formatExact, formatModel, formatUsdExact, plural } from "@/lib/display/format";
import type { ModelUsage, PriceLine } from "@/lib/model/api/timeline";

const KINDS: Record<PriceLine["kind"], string> = {
  input: "Input",
  output: "Output",
  cacheRead: "Cache read",
  cacheWrite5m: "Cache write, 5m",
  cacheWrite1h: "Cache write, 1h",
  webSearch: "Web searches",
};

/** Tokens × rate, line by line, so that the total can be checked. */
export function UsageTable({ usage: { model, fast, requests, lines, usd } }: { usage: ModelUsage }) {
  const title = [`Usage of ${formatModel(model)}`, fast && "fast mode", requests > 1 && plural(requests, "request")];
  return (
    <PanelSection title={title.filter(Boolean).join(", ")}>
      <table className="w-full text-right tabular-nums">
        <thead className="sr-only">
          <tr>
            <th>Kind</th>
            <th>Count</th>
            <th>Rate</th>
            <th>Cost</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ kind, count, rate, usd }) => (
            <tr key={kind} className="h-6">
              <th scope="row" className="text-left font-normal">
                {KINDS[kind]}
              </th>
              <td>{formatExact(count)}</td>
              <td className="text-muted">
                {rate === null ? "rate unknown" : `× ${formatUsdExact(rate)}${kind === "webSearch" ? "" : "/M"}`}
              </td>
              <td>
                <Money usd={usd} exact />
              </td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr className="h-7 border-t font-medium">
            <th scope="row" colSpan={3} className="text-left font-medium">
              Total
            </th>
            <td>
              <Money usd={usd} exact />
            </td>
          </tr>
        </tfoot>
      </table>
    </PanelSection>
  );
}
