import { Card } from "@/components/ui/card";
import { ViewAll } from "@/components/ui/view-all";
import { useFilters } from "@/lib/client/use-filters";
import { describeSaving, topSavings } from "@/lib/display/cost/answer";
import type { Advice } from "@/lib/model/api/cost";

const TITLE = "What would save most";

export function TopSavings({ advice }: { advice: Advice[] }) {
  const { hrefWith } = useFilters();
  const savings = topSavings(advice);
  const description =
    savings.length > 0
      ? "What each change would have saved in this period. They can overlap, so they do not add up."
      : "None of the changes that Hookscope tries would have saved a cent in this period.";
  return (
    <Card
      flush
      title={TITLE}
      description={description}
      actions={<ViewAll href={hrefWith("/cost/savings")} things="savings" />}
    >
      <ol aria-label={TITLE}>
        {savings.map((item) => (
          <li key={item.title} className="flex justify-between gap-4 border-t px-4 py-2 print:py-1.5">
            <div className="wrap-anywhere min-w-0">
              <h3 className="font-medium">{item.title}</h3>
              <p className="text-muted text-xs">
                {item.reason} <span className="font-medium">For the engineers:</span> {item.action}
              </p>
            </div>
            <span className="whitespace-nowrap font-semibold text-ok tabular-nums">{describeSaving(item)}</span>
          </li>
        ))}
      </ol>
    </Card>
  );
}
