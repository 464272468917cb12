"use client";

import { RepricingNotice } from "@/components/prices/repricing-notice";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { Skeleton } from "@/components/ui/skeleton";
import { ViewAll } from "@/components/ui/view-all";
import { useCostReview } from "@/lib/client/cost/use-cost";
import { useFilters } from "@/lib/client/use-filters";
import { comparedWith, describeBasis } from "@/lib/display/cost/answer";
import {
  byLargestChange,
  linesOf,
  MOST_MOVERS,
  MOST_SPENDERS,
  moverSplits,
  SPLIT_WORDS,
  spenderSplits,
  withOthers,
} from "@/lib/display/cost/splits";
import type { CostReview } from "@/lib/model/api/cost";
import { LeftOutOfTotals } from "./left-out-of-totals";
import { Spent } from "./summary/spent";
import { type Figure, SplitTable } from "./summary/split-table";
import { TopSavings } from "./summary/top-savings";
import { UnlessBlank } from "./unless-blank";

function Spenders({ review }: { review: CostReview }) {
  const { hrefWith } = useFilters();
  const figures: Figure[] = comparedWith(review) ? ["Cost", "Share", "Change"] : ["Cost", "Share"];
  return (
    <div className="grid gap-3 @2xl:grid-cols-2">
      {spenderSplits(review).map((split) => {
        const { one, many } = SPLIT_WORDS[split];
        const lines = withOthers(linesOf(review, split), split, MOST_SPENDERS);
        return (
          <Card
            key={split}
            title={`By ${one}`}
            className="@container"
            actions={<ViewAll href={hrefWith("/cost/breakdown")} things={many} />}
          >
            <SplitTable label={`By ${one}`} split={split} lines={lines} figures={figures} />
          </Card>
        );
      })}
    </div>
  );
}

function Movers({ review }: { review: CostReview }) {
  return (
    <Card title="What moved most" description="The change from the period before. Each list splits the same total.">
      <div className="grid gap-x-8 gap-y-3 @2xl:auto-cols-fr @2xl:grid-flow-col @2xl:items-start">
        {moverSplits(review).map((split) => (
          <SplitTable
            key={split}
            label={`Change by ${SPLIT_WORDS[split].one}`}
            split={split}
            lines={withOthers(byLargestChange(linesOf(review, split)), split, MOST_MOVERS)}
            figures={["Change"]}
          />
        ))}
      </div>
    </Card>
  );
}

/** A period's answer, for the screen and for the first sheet of paper. It takes one request and no chart library. */
export function CostSummary() {
  return (
    <QueryState query={useCostReview()} skeleton={<Skeleton className="h-96" />}>
      {(review) => (
        <UnlessBlank summary={review}>
          <RepricingNotice sessions={review.rates.repricing} />
          <Spent review={review} />
          <LeftOutOfTotals summary={review} />
          {review.spend.costUsd !== null && (
            <>
              <Spenders review={review} />
              {comparedWith(review) && <Movers review={review} />}
              <TopSavings advice={review.advice} />
            </>
          )}
          <p className="text-muted text-xs">
            {describeBasis(review)} This review is worked out from recorded use, and is not an invoice.
          </p>
        </UnlessBlank>
      )}
    </QueryState>
  );
}
