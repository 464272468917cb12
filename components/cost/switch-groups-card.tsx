"use client";

import type { Column } from "@/components/table/column";
import { countColumn, figureColumn } from "@/components/table/column";
import { DataTable } from "@/components/table/data-table";
import { LoadMore } from "@/components/table/load-more";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Money } from "@/components/ui/money";
import { QueryState } from "@/components/ui/query-state";
import { useCostSummary } from "@/lib/client/cost/use-cost";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { sumOf } from "@/lib/common/lists";
import { roundColumns } from "@/lib/display/cost/cents";
import { DEFINITIONS, sourceLabel } from "@/lib/display/cost/labels";
import { UNKNOWN } from "@/lib/display/format";
import type { SwitchGroupRow, SwitchTotals } from "@/lib/model/api/cost";
import type { SwitchGroup } from "@/lib/model/cost";
import { NO_VALUE } from "@/lib/model/facet";
import { NO_TEAM } from "@/lib/model/team";

/** `param` is the filter that picks a row's switches. */
const LOOKS: Record<SwitchGroup, { header: string; param: string; label(row: SwitchGroupRow): string }> = {
  user: { header: "Person", param: "person", label: ({ name }) => name ?? UNKNOWN },
  team: { header: "Team", param: "team", label: ({ key }) => key ?? NO_TEAM },
  source: { header: "Source", param: "source", label: ({ key }) => sourceLabel(key ?? "") },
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

/** `sums` labels a line that stands for several. */
type Line = SwitchGroupRow & { sums?: string };

function withTotal(
  rows: SwitchGroupRow[],
  { applied, unsettled, actualUsd, extraUsd }: SwitchTotals,
  hasMore: boolean,
): Line[] {
  const total = {
    key: "",
    name: null,
    sums: "Total",
    count: applied,
    unsettled: unsettled.count,
    estimatedUsd: null,
    actualUsd,
    extraUsd,
  };
  const rest = (field: "count" | "unsettled" | "actualUsd" | "extraUsd") =>
    (total[field] ?? 0) - sumOf(rows, (row) => row[field]);
  const others = {
    ...total,
    sums: "Others",
    count: rest("count"),
    unsettled: rest("unsettled"),
    actualUsd: actualUsd && rest("actualUsd"),
    extraUsd: extraUsd && rest("extraUsd"),
  };
  return [...roundColumns(hasMore ? [...rows, others] : rows, "actualUsd", "extraUsd"), total];
}

/** Who switched, or what made the switch: a habit and a fallback call for different changes. */
export function SwitchGroupsCard({ groupBy }: { groupBy: SwitchGroup }) {
  const { params, hrefWith } = useFilters();
  const query = useCursorList("/api/v1/cost/switch-groups", { ...params, groupBy, limit: 8 });
  const { header, param, label } = LOOKS[groupBy];
  const title = `Switches by ${param}`;
  const totals = useCostSummary().data?.switches;
  const columns = [{ header, grow: true, cell: (row: Line) => row.sums ?? label(row) }, ...FIGURES];
  if (groupBy === "team" && !query.isError && !query.data?.some(({ key }) => key !== null)) return null;
  return (
    <Card flush title={title}>
      <QueryState query={query} empty={<EmptyState title="No model switches" />}>
        {(rows) => (
          <DataTable<Line>
            label={title}
            columns={columns}
            rows={totals ? withTotal(rows, totals, query.hasNextPage) : rows}
            rowKey={({ key, sums }) => `${sums} ${key}`}
            rowHref={({ key, sums }) =>
              hrefWith("/cost/switches", { ...(!sums && { [param]: key ?? NO_VALUE }), only: "applied" })
            }
          />
        )}
      </QueryState>
      <LoadMore query={query} />
    </Card>
  );
}
