"use client";

import { ArrowLeft, Printer } from "lucide-react";
import { FilterBar } from "@/components/filters/filter-bar";
import { Button, ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { useCostSummary } from "@/lib/client/cost/use-cost";
import { useFilterLabels } from "@/lib/client/use-facet";
import { useFilters } from "@/lib/client/use-filters";
import { useNow } from "@/lib/client/use-now";
import { formatDate, sentenceCase } from "@/lib/display/format";
import { API_PRICES_NOTE } from "@/lib/model/cost";
import { CostSummary } from "./cost-summary";

/** On paper there is no filter bar, so the heading says what the figures cover. */
function useScope(): string | null {
  const { period, params } = useFilters();
  const nowMs = useNow();
  const labels = useFilterLabels();
  // The server does not know the viewer's time zone, so this waits for the browser's first answer.
  if (!useCostSummary().data) return null;
  const last = formatDate(Math.min(nowMs, (period.to?.getTime() ?? Infinity) - 1));
  const days = period.from ? `${formatDate(period.from)} to ${last}` : `All time up to ${last}`;
  const chips = labels.map(({ facet, label }) => `${sentenceCase(facet)}: ${label}`);
  return [`${days} (${params.tz})`, ...chips].join(" · ");
}

/** As wide as a printed page, so that the chart is drawn at the size it prints. */
export function Review() {
  const actions = (
    <>
      <ButtonLink href={useFilters().hrefWith("/cost")} variant="ghost" icon={ArrowLeft}>
        Back to Cost
      </ButtonLink>
      <Button variant="primary" icon={Printer} onClick={() => window.print()}>
        Print
      </Button>
    </>
  );
  const description = (
    <>
      <p className="min-h-5 text-text">{useScope()}</p>
      <p>{API_PRICES_NOTE}</p>
    </>
  );
  return (
    <div className="mx-auto flex w-full max-w-180 flex-col gap-3 p-3 md:px-0 md:py-5 print:p-0">
      <PageHeader title="Cost review" description={description} actions={actions} />
      <FilterBar />
      <CostSummary />
    </div>
  );
}
