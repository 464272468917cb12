import { type Column, DataTable } from "@/components/table/data-table";
import { Count } from "@/components/ui/count";
import { formatDuration, formatPercent, formatRunTime } from "@/lib/client/format";
import { sortTools, type ToolSort, type ToolTime, useToolView } from "@/lib/client/tools/use-tools";
import type { ToolStats } from "@/lib/model/api/tools";
import { GROUP_NAMES, keyLabel } from "./tool-groups";

const timeCell = (time: ToolTime) => (row: ToolStats) =>
  row[time] === null && row.upperBounds ? (
    <span className="whitespace-nowrap text-muted">{formatRunTime(row.upperBounds[time], true)}</span>
  ) : (
    formatDuration(row[time])
  );

const FIGURES: Omit<Column<ToolStats>, "align" | "sortable">[] = [
  { key: "calls", header: "Calls", cell: (row) => <Count value={row.calls} /> },
  { key: "failed", header: "Failed", hideBelow: "md", cell: (row) => <Count value={row.failed} /> },
  {
    key: "failureRate",
    header: "Failure rate",
    definition: "Failed calls as a share of those that were not blocked",
    cell: (row) => (
      <span className={row.failureRate ? "text-failed" : "text-muted"}>{formatPercent(row.failureRate)}</span>
    ),
  },
  { key: "blocked", header: "Blocked", hideBelow: "sm", cell: (row) => <Count value={row.blocked} tone="blocked" /> },
  {
    key: "measured",
    header: "Measured",
    hideBelow: "md",
    definition: "The calls whose run time is known, which are those that the times are of",
    cell: (row) => <Count value={row.measured} />,
  },
  {
    key: "p50Ms",
    header: "p50",
    hideBelow: "sm",
    definition: "Half of the calls took no longer",
    cell: timeCell("p50Ms"),
  },
  {
    key: "p95Ms",
    header: "p95",
    definition: "19 in 20 calls took no longer",
    cell: timeCell("p95Ms"),
  },
  {
    key: "totalMs",
    header: "Total time",
    hideBelow: "md",
    definition: "Parallel calls each count in full",
    cell: timeCell("totalMs"),
  },
];

export function ToolTable({ rows }: { rows: ToolStats[] }) {
  const [{ groupBy, sort, order, key }, setView] = useToolView();
  const largest = Math.max(...rows.map((row) => row[sort] ?? 0)) || 1;
  const figures = FIGURES.filter(({ key }) => key !== "measured" || rows.some((row) => row.upperBounds));
  const name: Column<ToolStats> = {
    key: "key",
    header: GROUP_NAMES[groupBy].header,
    grow: true,
    cell: (row) => (
      <span title={keyLabel(row.key)} className="relative block truncate px-2 font-medium leading-6">
        <span
          className="absolute inset-y-0 left-0 rounded-sm bg-accent/12"
          style={{ width: `${(100 * (row[sort] ?? 0)) / largest}%` }}
        />
        <span className="relative">{keyLabel(row.key)}</span>
      </span>
    ),
  };
  return (
    <DataTable
      hotkeys
      label={GROUP_NAMES[groupBy].tab}
      columns={[
        name,
        ...figures.map((column) => ({
          ...column,
          align: "right" as const,
          sortable: true,
          className: "@2xl:min-w-24",
        })),
      ]}
      rows={sortTools(rows, sort, order)}
      rowKey={(row) => row.key}
      selectedKey={key}
      onSelect={(row) => setView({ key: row.key })}
      sort={{ key: sort, order }}
      onSort={(next) => setView({ sort: next.key as ToolSort, order: next.order })}
    />
  );
}
