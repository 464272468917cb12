"use client";

import { ArrowRight, Repeat } from "lucide-react";
import type { Column } from "@/components/table/data-table";
import { Badge } from "@/components/ui/badge";
import { Count } from "@/components/ui/count";
import { ModelChip } from "@/components/ui/model-chip";
import { DEFINITIONS } from "@/lib/client/cost/labels";
import { formatModel, formatUsdFine, sentenceCase, UNKNOWN } from "@/lib/client/format";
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

const figure = { align: "right" } as const;

const COLUMNS: Column<SwitchRow>[] = [
  { key: "change", header: "Change", primary: true, cell: (row) => <Change row={row} /> },
  SESSION_COLUMN,
  PERSON_COLUMN,
  { key: "source", header: "Source", hideBelow: "lg", className: "text-muted", cell: ({ source }) => source },
  {
    key: "cache",
    header: "Cache",
    hideBelow: "lg",
    className: "text-muted",
    cell: (row) =>
      row.ttl && cacheStateLabel(row) !== UNKNOWN ? `${cacheStateLabel(row)}, ${row.ttl}` : cacheStateLabel(row),
  },
  { ...figure, key: "context", header: "Context", hideBelow: "lg", cell: (row) => <Count value={row.contextTokens} /> },
  { ...figure, key: "written", header: "Written", hideBelow: "xl", cell: (row) => <Count value={row.writtenTokens} /> },
  {
    ...figure,
    key: "estimate",
    header: "Estimate",
    definition: DEFINITIONS.estimate,
    cell: (row) => formatUsdFine(row.estimatedUsd),
  },
  { ...figure, key: "actual", header: "Actual", definition: DEFINITIONS.actual, cell: (row) => <Actual row={row} /> },
  {
    ...figure,
    key: "extra",
    header: "Extra",
    definition: DEFINITIONS.extra,
    hideBelow: "md",
    cell: (row) => formatUsdFine(row.counted ? row.extraUsd : null),
  },
  TIME_COLUMN,
];

export function SwitchTable(props: { label: string; rows: SwitchRow[]; hotkeys?: boolean }) {
  return <SpanTable {...props} columns={COLUMNS} titleOf={titleOf} details={(row) => <SwitchDetails row={row} />} />;
}
