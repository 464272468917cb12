"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import { Card } from "@/components/ui/card";
import { Money } from "@/components/ui/money";
import { Tabs } from "@/components/ui/tabs";
import { ViewAll } from "@/components/ui/view-all";
import { hasOnlyEstimates, useCostSummary } from "@/lib/client/cost/use-cost";
import { useFilters } from "@/lib/client/use-filters";
import { SPEND_STACKS, type SpendStack } from "@/lib/model/cost";
import { ExportLink } from "../table/export-link";
import { SpendChart } from "./spend-chart";

const STACKS: Record<SpendStack, { label: string; description: string }> = {
  kind: { label: "Token kind", description: "All spend, by what it bought." },
  model: { label: "Model", description: "All spend, by model." },
  cause: { label: "Cause", description: "Cache writes only, by what caused them." },
  estimate: {
    label: "Estimates",
    description: "Claude Code's estimates for switches and resumes, not measured spend.",
  },
};
const TABS = Object.entries(STACKS).map(([value, { label }]) => ({ value: value as SpendStack, label }));

/** Estimates where there is nothing measured. Undefined while that is being found out. */
function useDefaultStack(measured: SpendStack): SpendStack | undefined {
  const { data, error } = useCostSummary();
  if (!data) return error ? measured : undefined;
  return hasOnlyEstimates(data) ? "estimate" : measured;
}

export function SpendCard() {
  const [chosen, choose] = useQueryState("stack", parseAsStringLiteral(SPEND_STACKS));
  const fallback = useDefaultStack("kind");
  const stack = chosen ?? fallback;
  const actions = (
    <>
      <Tabs variant="segmented" label="Stack by" tabs={TABS} value={stack ?? "kind"} onChange={choose} />
      <ExportLink path="/api/v1/cost" params={{ ...useFilters().params, groupBy: "day" }} things="spend by day" />
    </>
  );
  return (
    <Card title="Spend over time" description={STACKS[stack ?? "kind"].description} actions={actions}>
      <SpendChart stack={stack} />
    </Card>
  );
}

/** The overview's card. */
export function SpendOverTime() {
  const stack = useDefaultStack("model");
  const spend = useCostSummary().data?.spend;
  const incomplete = !!spend?.unpricedTokens;
  const measured = (
    <>
      <Money usd={spend?.costUsd} incomplete={incomplete} />, of which{" "}
      <Money usd={spend?.avoidableUsd} incomplete={incomplete} /> was avoidable.
    </>
  );
  return (
    <Card
      title="Spend over time"
      description={stack === "estimate" ? "Claude Code's estimates for switches and resumes, unsettled." : measured}
      actions={<ViewAll href={useFilters().hrefWith("/cost")} things="costs" />}
    >
      <SpendChart stack={stack} />
    </Card>
  );
}
