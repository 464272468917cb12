import { Fact, Facts } from "@/components/ui/facts";
import { Money } from "@/components/ui/money";
import { Notice } from "@/components/ui/notice";
import { PanelSection } from "@/components/ui/side-panel";
import { Term } from "@/components/ui/tooltip";
import { DEFINITIONS, sourceLabel } from "@/lib/client/cost/labels";
import { formatDuration, formatExact, UNKNOWN } from "@/lib/client/format";
import type { SwitchRow } from "@/lib/model/api/cost-rows";
import { Arithmetic } from "./arithmetic";

const PRICING = new Map([
  ["catalog", "List price"],
  ["configured", "Your organisation's rates"],
  ["default", "A guess: Claude Code has no price for the model"],
]);

export const cacheStateLabel = ({ warm }: SwitchRow): string => (warm === null ? UNKNOWN : warm ? "Warm" : "Cold");

/** Why a row has no figure of its own in the totals, if it has none. */
export function whyUncounted(row: SwitchRow): { label: string; meaning: string } | null {
  if (row.outcome === "blocked") {
    const label = row.blockedBy === "user" ? "Cancelled" : "Blocked";
    return { label, meaning: "The switch never happened, so its estimate was avoided." };
  }
  if (row.outcome === "pending") return { label: "Pending", meaning: "It was asked for, and is not yet applied." };
  if (!row.counted) return { label: "Not counted", meaning: "Another switch or resume stands for the same write." };
  return row.writtenTokens === null ? { label: "Unsettled", meaning: "No request after it is on record." } : null;
}

export function SwitchDetails({ row }: { row: SwitchRow }) {
  const uncounted = whyUncounted(row);
  return (
    <>
      {uncounted && <Notice title={uncounted.label}>{uncounted.meaning}</Notice>}
      <PanelSection title="Cost">
        <Facts>
          <Fact label={<Term definition={DEFINITIONS.estimate}>Estimate</Term>}>
            <Arithmetic tokens={row.contextTokens} usd={row.estimatedUsd} estimated />
          </Fact>
          <Fact label={<Term definition={DEFINITIONS.actual}>Actual</Term>}>
            <Arithmetic tokens={row.writtenTokens} usd={row.actualUsd} />
          </Fact>
          <Fact label={<Term definition={DEFINITIONS.extra}>Extra</Term>}>
            <Money usd={row.extraUsd} exact />
          </Fact>
          {row.pricing && <Fact label="Estimated at">{PRICING.get(row.pricing) ?? row.pricing}</Fact>}
        </Facts>
      </PanelSection>
      <PanelSection title={row.kind === "switch" ? "Switch" : "Resume"}>
        <Facts>
          {row.kind === "switch" && <Fact label="From">{row.from ?? UNKNOWN}</Fact>}
          <Fact label={row.kind === "switch" ? "To" : "Model"}>{row.to ?? UNKNOWN}</Fact>
          {row.kind === "switch" && <Fact label="Requested">{row.requested ?? UNKNOWN}</Fact>}
          <Fact label="Source">{sourceLabel(row.source)}</Fact>
          {row.blockedBy && <Fact label="Stopped by">{row.blockedBy}</Fact>}
          <Fact label="Context">
            {row.contextTokens === null ? UNKNOWN : `${formatExact(row.contextTokens)} tokens`}
          </Fact>
          <Fact label="Cache">{cacheStateLabel(row)}</Fact>
          <Fact label="TTL">{row.ttl ?? UNKNOWN}</Fact>
          {row.idleSeconds !== null && <Fact label="Idle for">{formatDuration(row.idleSeconds * 1000)}</Fact>}
          {row.roundTrip && <Fact label="Round trip">Back to the model that the switch before it left</Fact>}
        </Facts>
      </PanelSection>
    </>
  );
}
