import { Count } from "@/components/ui/count";
import { Money } from "@/components/ui/money";
import { Stat, StatRow } from "@/components/ui/stat";
import { useBlindSpots } from "@/lib/client/blocks/use-block-filters";
import { useCostSummary } from "@/lib/client/cost/use-cost";
import { useIsOnPlan } from "@/lib/client/limits/use-limits";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { AFTERMATH_LABELS, UNEXPECTED_MEANING } from "@/lib/display/blocks/labels";
import { formatPercent } from "@/lib/display/format";

/** A subscription bills no dollars, so its figure is how much of the limit went to waste. */
function SpendStat() {
  const { hrefWith } = useFilters();
  const { spend, previous, caveats } = useCostSummary().data ?? {};
  if (useIsOnPlan()) {
    return (
      <Stat
        label="Avoidable use"
        definition="The share of your plan use that went to avoidable cache writes. An estimate, weighted by price."
        value={formatPercent(spend?.costUsd && spend.avoidableUsd !== null ? spend.avoidableUsd / spend.costUsd : null)}
        href={hrefWith("/cost")}
      />
    );
  }
  return (
    <Stat
      label="Cost"
      definition="At list prices or your own rates. A subscription does not bill it."
      value={<Money usd={spend?.costUsd} incomplete={!!spend?.unpricedTokens} caveats={caveats} />}
      delta={{ current: spend?.costUsd, previous: previous?.costUsd, good: "down" }}
      href={hrefWith("/cost")}
    />
  );
}

/** The period in five figures, each of which leads to its rows. */
export function Headline() {
  const { params, hrefWith } = useFilters();
  const blocks = useApi("/api/v1/blocks/summary", params).data;
  const spots = useBlindSpots().data;
  // Hook events say nothing of how other hooks ended.
  const failedOpen = spots?.failedOpen === 0 && spots.withoutTranscript > 0 ? null : spots?.failedOpen;
  return (
    <StatRow>
      <Stat label="Sessions" value={<Count value={spots?.sessions} />} href={hrefWith("/sessions")} />
      <SpendStat />
      <Stat
        label="Unexpected blocks"
        definition={UNEXPECTED_MEANING}
        value={<Count value={blocks?.unexpected} />}
        href={hrefWith("/blocks", { expected: false })}
      />
      <Stat
        label="Possible workarounds"
        definition={AFTERMATH_LABELS.workaround.meaning}
        value={<Count value={blocks?.workarounds} tone="failed" />}
        href={hrefWith("/blocks", { aftermath: "workaround" })}
      />
      <Stat
        label="Guards failed open"
        definition="Runs of a hook that crashed or timed out, so that the action went ahead unchecked. Unknown for a session without a transcript."
        value={<Count value={failedOpen} tone="failed" />}
        href={hrefWith("/hooks")}
      />
    </StatRow>
  );
}
