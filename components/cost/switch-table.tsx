"use client";

import { ArrowRight, Repeat } from "lucide-react";
import { type Column, countColumn, figureColumn } from "@/components/table/column";
import { Badge } from "@/components/ui/badge";
import { ModelChip } from "@/components/ui/model-chip";
import { DEFINITIONS } from "@/lib/display/cost/labels";
import { formatModel, formatUsdFine, sentenceCase, UNKNOWN } from "@/lib/display/format";
import type { SwitchRow } from "@/lib/model/api/cost-rows";
import { PERSON_COLUMN, SESSION_COLUMN, SpanTable, TIME_COLUMN } from "./span-table";
import { cacheStateLabel, SwitchDetails, whyUncounted } from "./switch-details";

const nameOf = (model: string | null) => (model ? formatModel(model) : "an unknown model");

const titleOf = (row: SwitchRow): string =>
  row.kind === "resume"
    ? `${sentenceCase(row.source)} on ${nameOf(row.toName)}`
    : `Switch from ${nameOf(row.fromName)} to ${nameOf(row.toName)}`;

function Change({ row }: { row: SwitchRow }) {
  return (
    <span role="img" aria-label={titleOf(row)} className="flex items-center gap-1">
      {row.kind === "resume" ? (
        sentenceCase(row.source)
      ) : (
        <>
          <ModelChip model={row.fromName} />
          <ArrowRight className="size-3 shrink-0 text-muted" />
        </>
      )}
      {(row.kind === "switch" || row.toName) && <ModelChip model={row.toName} />}
      {row.roundTrip && <Repeat className="size-3 shrink-0 text-muted" />}
    </span>
  );
}

function Actual({ row }: { row: SwitchRow }) {
  const uncounted = whyUncounted(row);
  if (!uncounted) return formatUsdFine(row.actualUsd);
  return (
    <Badge tone={row.outcome === "blocked" ? "blocked" : "neutral"} title={uncounted.meaning}>
      {uncounted.label}
    </Badge>
  );
}

const COLUMNS: Column<SwitchRow>[] = [
  { header: "Change", primary: true, cell: (row) => <Change row={row} /> },
  SESSION_COLUMN,
  PERSON_COLUMN,
  { header: "Source", hideBelow: "lg", className: "text-muted", cell: ({ source }) => source },
  {
    header: "Cache",
    hideBelow: "lg",
    className: "text-muted",
    cell: (row) =>
      row.ttl && cacheStateLabel(row) !== UNKNOWN ? `${cacheStateLabel(row)}, ${row.ttl}` : cacheStateLabel(row),
  },
  countColumn("Context", (row) => row.contextTokens, { hideBelow: "lg" }),
  countColumn("Written", (row) => row.writtenTokens, { hideBelow: "xl" }),
  figureColumn("Estimate", (row) => formatUsdFine(row.repricedUsd), { definition: DEFINITIONS.estimate }),
  figureColumn("Actual", (row) => <Actual row={row} />, { definition: DEFINITIONS.actual }),
  figureColumn("Extra", (row) => formatUsdFine(row.counted ? row.extraUsd : null), {
    definition: DEFINITIONS.extra,
    hideBelow: "md",
  }),
  TIME_COLUMN,
];

export function SwitchTable(props: { label: string; rows: SwitchRow[]; hotkeys?: boolean }) {
  return <SpanTable {...props} columns={COLUMNS} titleOf={titleOf} details={(row) => <SwitchDetails row={row} />} />;
}
