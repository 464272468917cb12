"use client";

import type { Column } from "@/components/table/column";
import { countColumn, figureColumn } from "@/components/table/column";
import { TableCard } from "@/components/table/table-card";
import { EmptyState } from "@/components/ui/empty-state";
import { Money } from "@/components/ui/money";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { DEFINITIONS, sourceLabel } from "@/lib/display/cost/labels";
import { UNKNOWN } from "@/lib/display/format";
import type { SwitchGroupRow } from "@/lib/model/api/cost";
import type { SwitchGroup } from "@/lib/model/cost";

/** `param` is the filter that picks a row's switches. */
const LOOKS: Record<SwitchGroup, { header: string; param: string; label(row: SwitchGroupRow): string }> = {
  user: { header: "Person", param: "person", label: ({ name }) => name ?? UNKNOWN },
  source: { header: "Source", param: "source", label: ({ key }) => sourceLabel(key) },
};

const FIGURES: Column<SwitchGroupRow>[] = [
  countColumn("Applied", (row) => row.count),
  countColumn("Unsettled", (row) => row.unsettled, {
    definition: DEFINITIONS.unsettled,
    hideBelow: "sm",
    className: "text-muted",
  }),
  figureColumn("Written", (row) => <Money usd={row.actualUsd} />, { definition: DEFINITIONS.actual }),
  figureColumn("Extra", (row) => <Money usd={row.extraUsd} />, { definition: DEFINITIONS.extra }),
];

/** Who switched, or what made the switch: a habit and a fallback call for different changes. */
export function SwitchGroupsCard({ groupBy }: { groupBy: SwitchGroup }) {
  const { params, hrefWith } = useFilters();
  const query = useCursorList("/api/v1/cost/switch-groups", { ...params, groupBy, limit: 8 });
  const { header, param, label } = LOOKS[groupBy];
  const title = `Switches by ${param}`;
  return (
    <TableCard
      title={title}
      query={query}
      columns={[{ header, grow: true, cell: label }, ...FIGURES]}
      rowKey={({ key }) => key}
      rowHref={({ key }) => hrefWith("/cost/switches", { [param]: key, only: "applied" })}
      empty={<EmptyState title="No model switches" />}
    />
  );
}
