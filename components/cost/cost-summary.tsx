"use client";

import { AdviceCard } from "./advice-card";
import { BreakdownCard } from "./breakdown-card";
import { Headline } from "./headline";
import { SpendCard } from "./spend-card";
import { UnlessBlank } from "./unless-blank";

/** The review of a period, for the screen and for paper. */
export function CostSummary() {
  return (
    <UnlessBlank>
      <Headline />
      <div className="grid gap-3 @2xl:grid-cols-2">
        <BreakdownCard groupBy="user" />
        <BreakdownCard groupBy="model" />
      </div>
      <SpendCard />
      <AdviceCard />
    </UnlessBlank>
  );
}
