"use client";

import { ArrowLeft, Printer } from "lucide-react";
import { useEffect } from "react";
import { FilterBar } from "@/components/filters/filter-bar";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { useCostReview } from "@/lib/client/cost/use-cost";
import { useFilterLabels } from "@/lib/client/use-facet";
import { useFilters } from "@/lib/client/use-filters";
import { useNow } from "@/lib/client/use-now";
import { comparedWith, describeDays } from "@/lib/display/cost/answer";
import { linesOf, SPLIT_WORDS, usefulSplits } from "@/lib/display/cost/splits";
import { sentenceCase } from "@/lib/display/format";
import type { CostReview } from "@/lib/model/api/cost";
import { AdviceCard } from "./advice-card";
import { CacheCosts } from "./cache-costs";
import { CostSummary } from "./cost-summary";
import { SpendCard } from "./spend-card";
import { type Figure, SplitTable } from "./summary/split-table";

/** On paper there is no filter bar, so the heading says what the figures cover. */
function useScope(): string {
  const { params } = useFilters();
  const chips = useFilterLabels().map(({ facet, label }) => `${sentenceCase(facet)}: ${label}`);
  return [`${describeDays(params, useNow())} (${params.tz})`, ...chips].join(" · ");
}

/** Paper has no "Load more", so these lists are whole. */
function WholeLists({ review }: { review: CostReview }) {
  const figures: Figure[] = ["Cost", "Share"];
  if (review.spend.subscriptionUsd) figures.push("On subscriptions");
  if (comparedWith(review)) figures.push("Before", "Change");
  return usefulSplits(review).map((split) => {
    const title = `Every ${SPLIT_WORDS[split].one}`;
    return (
      <Card key={split} title={title} className="@container">
        <SplitTable label={title} split={split} lines={linesOf(review, split)} figures={figures} />
      </Card>
    );
  });
}

function Details() {
  const review = useCostReview().data;
  if (!review?.spend.costUsd) return null;
  return (
    <div className="flex break-before-page flex-col gap-3 print:block print:space-y-3">
      <SpendCard />
      <WholeLists review={review} />
      <AdviceCard />
      <CacheCosts />
      <p className="text-muted text-xs">
        Amounts in a list are rounded together, so that it adds up to its total. One can differ by a cent from the same
        amount elsewhere.
      </p>
    </div>
  );
}

/** As wide as a printed page, so that the chart is drawn at the size it prints. */
export function Review() {
  // Fetched beside the figures, and not after them, so that a quick Print has its chart.
  useEffect(() => void import("@/components/charts/time-plot"), []);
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
      <p className="text-text">{useScope()}</p>
      <p>
        Claude Code is Anthropic's AI assistant for programmers. It is priced by the amount of text that its AI model
        reads and writes.
      </p>
    </>
  );
  return (
    <div className="mx-auto flex w-full max-w-180 flex-col gap-3 p-3 md:px-0 md:py-5 print:block print:p-0">
      {/* Smaller on paper, so that the answer and any warnings fit one sheet. */}
      <div className="flex flex-col gap-3 print:[zoom:0.82]">
        <PageHeader title="Claude Code cost review" description={description} actions={actions} />
        <FilterBar />
        <CostSummary />
      </div>
      <Details />
    </div>
  );
}
