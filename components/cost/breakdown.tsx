"use client";

import { hasOnlyEstimates, useCostSummary } from "@/lib/client/cost/use-cost";
import { BreakdownCard } from "./breakdown-card";
import { SpendCard } from "./spend-card";
import { UnlessBlank } from "./unless-blank";

const GROUPS = ["user", "team", "project", "model", "billing", "branch", "pullRequest", "session", "subagent"] as const;

/** The period's spend, split in every way. */
export function Breakdown() {
  const { data } = useCostSummary();
  const isMeasured = !data || !hasOnlyEstimates(data);
  return (
    <UnlessBlank summary={data}>
      <SpendCard />
      {isMeasured && (
        <div className="grid gap-3 @2xl:grid-cols-2">
          {GROUPS.map((groupBy) => (
            <BreakdownCard key={groupBy} groupBy={groupBy} />
          ))}
        </div>
      )}
    </UnlessBlank>
  );
}
