import { Facts } from "@/components/ui/facts";
import { Money } from "@/components/ui/money";
import { Notice } from "@/components/ui/notice";
import { PanelSection } from "@/components/ui/side-panel";
import { DEFINITIONS, sourceLabel } from "@/lib/display/cost/labels";
import { formatDuration, formatExact, UNKNOWN } from "@/lib/display/format";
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
        <Facts
          of={{
            Estimate: <Arithmetic tokens={row.contextTokens} usd={row.repricedUsd} estimated />,
            Actual: <Arithmetic tokens={row.writtenTokens} usd={row.actualUsd} />,
            Extra: <Money usd={row.extraUsd} exact />,
            "Before your rates": row.repricedUsd !== row.estimatedUsd && <Money usd={row.estimatedUsd} exact />,
            "Estimated at": row.pricing && (PRICING.get(row.pricing) ?? row.pricing),
          }}
          definitions={{ Estimate: DEFINITIONS.estimate, Actual: DEFINITIONS.actual, Extra: DEFINITIONS.extra }}
        />
      </PanelSection>
      <PanelSection title={row.kind === "switch" ? "Switch" : "Resume"}>
        <Facts
          of={{
            From: row.kind === "switch" && (row.from ?? UNKNOWN),
            [row.kind === "switch" ? "To" : "Model"]: row.to ?? UNKNOWN,
            Requested: row.kind === "switch" && (row.requested ?? UNKNOWN),
            Source: sourceLabel(row.source),
            "Stopped by": row.blockedBy,
            Context: row.contextTokens === null ? UNKNOWN : `${formatExact(row.contextTokens)} tokens`,
            Cache: cacheStateLabel(row),
            TTL: row.ttl ?? UNKNOWN,
            "Idle for": row.idleSeconds !== null && formatDuration(row.idleSeconds * 1000),
            "Round trip": row.roundTrip && "Back to the model that the switch before it left",
          }}
        />
      </PanelSection>
    </>
  );
}
