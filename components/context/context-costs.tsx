"use client";

import { UnlessBlank } from "@/components/cost/unless-blank";
import { useCostSummary } from "@/lib/client/cost/use-cost";
import { CONTEXT_GROUPS } from "@/lib/model/context";
import { ContextCostCard } from "./context-cost-card";

export function ContextCosts() {
  return (
    <UnlessBlank summary={useCostSummary().data}>
      <div className="grid gap-3 @2xl:grid-cols-2">
        {CONTEXT_GROUPS.map((group) => (
          <ContextCostCard key={group} group={group} />
        ))}
      </div>
    </UnlessBlank>
  );
}
