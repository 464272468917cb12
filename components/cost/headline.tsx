"use client";

import { Money } from "@/components/ui/money";
import { QueryState } from "@/components/ui/query-state";
import { Skeleton } from "@/components/ui/skeleton";
import { Stat, StatRow } from "@/components/ui/stat";
import { plus, useCostSummary } from "@/lib/client/cost/use-cost";
import { useFilters } from "@/lib/client/use-filters";
import { DEFINITIONS } from "@/lib/display/cost/labels";
import { formatPercent, formatUsd, plural } from "@/lib/display/format";
import type { CostSummary } from "@/lib/model/api/cost";
import { LeftOutOfTotals } from "./left-out-of-totals";

export function ChangesStat({ summary: { switches, resumes } }: { summary: CostSummary }) {
  const { hrefWith } = useFilters();
  const actualUsd = plus(switches.actualUsd, resumes.actualUsd);
  const unsettledUsd = plus(switches.unsettled.estimatedUsd, resumes.unsettled.estimatedUsd);
  const onlyEstimated = actualUsd === null && unsettledUsd !== null;
  const counts = `${plural(switches.applied, "switch", "switches")}, ${plural(resumes.applied, "resume")}`;
  const isNone = switches.applied + resumes.applied === 0;
  return (
    <Stat
      label="Switches and resumes"
      definition={
        onlyEstimated
          ? DEFINITIONS.unsettled
          : "The cache writes of the first request after each. The return from a fallback is no switch, so its write shows only among the causes."
      }
      value={<Money usd={isNone ? 0 : (actualUsd ?? unsettledUsd)} estimated={onlyEstimated} />}
      note={counts}
      href={hrefWith("/cost/switches", { kind: "all" })}
    />
  );
}

function Figures({ summary }: { summary: CostSummary }) {
  const { hrefWith } = useFilters();
  const { spend, previous, caveats } = summary;
  const figure = (field: "costUsd" | "cacheWriteUsd" | "avoidableUsd") => ({
    value: (
      <Money usd={spend[field]} incomplete={spend.unpricedTokens > 0} caveats={field === "costUsd" ? caveats : []} />
    ),
    delta: { current: spend[field], previous: previous?.[field], good: "down" as const },
  });
  const share = (usd: number | null) =>
    usd !== null && !!spend.costUsd && `${formatPercent(usd / spend.costUsd)} of the total`;
  return (
    <StatRow>
      <Stat
        label="Total"
        definition="Every request, subagents and side requests included."
        {...figure("costUsd")}
        note={!!previous?.requests && `Against ${formatUsd(previous.costUsd)}`}
        href={hrefWith("/cost/requests")}
      />
      <Stat
        label="Cache writes"
        definition="Writing prompts to the cache. Each write has one cause."
        {...figure("cacheWriteUsd")}
        note={share(spend.cacheWriteUsd)}
        href={hrefWith("/cost/ledger")}
      />
      <Stat
        label="Avoidable"
        definition={DEFINITIONS.avoidable}
        {...figure("avoidableUsd")}
        note={share(spend.avoidableUsd)}
        href={hrefWith("/cost/ledger", { only: "avoidable" })}
      />
      <ChangesStat summary={summary} />
    </StatRow>
  );
}

export function Headline() {
  return (
    <QueryState query={useCostSummary()} skeleton={<Skeleton className="h-23" />} className="flex flex-col gap-3">
      {(summary) => (
        <>
          <LeftOutOfTotals summary={summary} />
          <Figures summary={summary} />
        </>
      )}
    </QueryState>
  );
}
