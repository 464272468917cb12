import { countColumn, figureColumn } from "@/components/table/column";
import { type Column, DataTable } from "@/components/table/data-table";
import { Money } from "@/components/ui/money";
import {
  sortTools,
  type ToolRow,
  type ToolSort,
  type ToolTime,
  useToolView,
  useWithContext,
} from "@/lib/client/tools/use-tools";
import { formatDuration, formatPercent, formatRunTime } from "@/lib/display/format";
import type { ToolStats } from "@/lib/model/api/tools";
import { GROUP_NAMES, keyLabel } from "./tool-groups";

const timeCell = (time: ToolTime) => (row: ToolStats) =>
  row[time] === null && row.upperBounds ? (
    <span className="whitespace-nowrap text-muted">{formatRunTime(row.upperBounds[time], true)}</span>
  ) : (
    formatDuration(row[time])
  );

const runTimeColumn = (header: string, key: ToolTime, definition: string, hideBelow?: "sm" | "md") =>
  figureColumn(header, timeCell(key), { key, definition, hideBelow });

const rateCell = ({ failureRate }: ToolStats) => (
  <span className={failureRate ? "text-failed" : "text-muted"}>{formatPercent(failureRate)}</span>
);

const FIGURES: Column<ToolRow>[] = [
  countColumn("Calls", (row) => row.calls, { key: "calls" }),
  countColumn("Failed", (row) => row.failed, { key: "failed", hideBelow: "lg" }),
  figureColumn("Failure rate", rateCell, {
    key: "failureRate",
    definition: "Failed calls as a share of those that were not blocked",
  }),
  countColumn("Blocked", (row) => row.blocked, { key: "blocked", hideBelow: "sm", tone: "blocked" }),
  countColumn("Measured", (row) => row.measured, {
    key: "measured",
    hideBelow: "lg",
    definition: "The calls whose run time is known, which are those that the times are of",
  }),
  runTimeColumn("p50", "p50Ms", "Half of the calls took no longer", "sm"),
  runTimeColumn("p95", "p95Ms", "19 in 20 calls took no longer"),
  runTimeColumn("Total time", "totalMs", "Parallel calls each count in full", "md"),
];

const CONTEXT_FIGURES: Column<ToolRow>[] = [
  countColumn("Tokens", (row) => row.resultTokens, {
    key: "resultTokens",
    hideBelow: "lg",
    definition: "What it put into the context, as estimated from its length",
  }),
  figureColumn("Context cost", (row) => <Money usd={row.contextUsd} />, {
    key: "contextUsd",
    hideBelow: "sm",
    definition: "What it cost to write those tokens, and to read and rewrite them in every later request",
  }),
];

export function ToolTable({ rows: stats }: { rows: ToolStats[] }) {
  const rows = useWithContext(stats);
  const [{ groupBy, sort, order, key }, setView] = useToolView();
  const largest = Math.max(...rows.map((row) => row[sort] ?? 0)) || 1;
  const figures = FIGURES.filter(({ key }) => key !== "measured" || rows.some((row) => row.upperBounds));
  if (groupBy !== "agent") figures.push(...CONTEXT_FIGURES);
  const name: Column<ToolRow> = {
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
      columns={[name, ...figures.map((column) => ({ ...column, sortable: true, className: "@7xl:min-w-24" }))]}
      rows={sortTools(rows, sort, order)}
      rowKey={(row) => row.key}
      selectedKey={key}
      onSelect={(row) => setView({ key: row.key })}
      sort={{ key: sort, order }}
      onSort={(next) => setView({ sort: next.key as ToolSort, order: next.order })}
    />
  );
}
