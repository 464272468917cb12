"use client";

import type { Column } from "@/components/table/data-table";
import { PagedTable } from "@/components/table/paged-table";
import { Card } from "@/components/ui/card";
import { Count } from "@/components/ui/count";
import { EmptyState } from "@/components/ui/empty-state";
import { Money } from "@/components/ui/money";
import { DEFINITIONS, sourceLabel } from "@/lib/client/cost/labels";
import { useSwitchGroups } from "@/lib/client/cost/use-cost";
import { UNKNOWN } from "@/lib/client/format";
import { useFilters } from "@/lib/client/use-filters";
import type { SwitchGroupRow } from "@/lib/model/api/cost";
import type { SwitchGroup } from "@/lib/model/cost";

/** `param` is the filter that picks a row's switches. */
const LOOKS: Record<SwitchGroup, { header: string; param: string; label(row: SwitchGroupRow): string }> = {
  user: { header: "Person", param: "person", label: ({ name }) => name ?? UNKNOWN },
  source: { header: "Source", param: "source", label: ({ key }) => sourceLabel(key) },
};

const figure = { align: "right" } as const;

const FIGURES: Column<SwitchGroupRow>[] = [
  { ...figure, key: "count", header: "Applied", cell: (row) => <Count value={row.count} /> },
  {
    ...figure,
    key: "unsettled",
    header: "Unsettled",
    definition: DEFINITIONS.unsettled,
    hideBelow: "sm",
    className: "text-muted",
    cell: (row) => <Count value={row.unsettled} />,
  },
  {
    ...figure,
    key: "written",
    header: "Written",
    definition: DEFINITIONS.actual,
    cell: (row) => <Money usd={row.actualUsd} />,
  },
  {
    ...figure,
    key: "extra",
    header: "Extra",
    definition: DEFINITIONS.extra,
    cell: (row) => <Money usd={row.extraUsd} />,
  },
];

/** Who switched, or what made the switch: a habit and a fallback call for different changes. */
export function SwitchGroupsCard({ groupBy }: { groupBy: SwitchGroup }) {
  const query = useSwitchGroups(groupBy);
  const { hrefWith } = useFilters();
  const { header, param, label } = LOOKS[groupBy];
  const title = `Switches by ${param}`;
  return (
    <Card flush title={title}>
      <PagedTable
        query={query}
        label={title}
        columns={[{ key: "label", header, grow: true, cell: label }, ...FIGURES]}
        rowKey={({ key }) => key}
        rowHref={({ key }) => hrefWith("/cost/switches", { [param]: key, only: "applied" })}
        empty={<EmptyState title="No model switches" />}
      />
    </Card>
  );
}
