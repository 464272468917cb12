import { Zap } from "lucide-react";
import { memo } from "react";
import { FilterValue } from "@/components/filters/filter-value";
import { type Column, DataTable } from "@/components/table/data-table";
import { Badge } from "@/components/ui/badge";
import { Highlighted } from "@/components/ui/highlight";
import { keyOf } from "@/lib/client/events/arrivals";
import { useEventFilters, useOpenedEvent } from "@/lib/client/events/use-event-params";
import { useActivity } from "@/lib/client/use-activity";
import { fold } from "@/lib/common/text-match";
import { formatClockMs, formatDay } from "@/lib/display/format";
import type { ListedEvent } from "@/lib/model/api/events";

export const UNNAMED = "Unnamed event";

const FIRES: Column<ListedEvent> = {
  header: "Hook",
  definition: "Whether a hook with the matcher and if above, registered for this row's event, would run.",
  cell: ({ fires }) =>
    fires ? (
      <Badge tone="accent" icon={Zap}>
        Fires
      </Badge>
    ) : (
      <span className="text-muted" title={fires === null ? "The record lacks what would be tested." : undefined}>
        {fires === null ? "Unknown" : "No"}
      </span>
    ),
};

const TIME: Column<ListedEvent> = {
  header: "Time",
  className: "text-muted tabular-nums",
  cell: ({ at }) => (
    <time dateTime={at}>
      <span className="@max-lg:hidden">{formatDay(at)} </span>
      {formatClockMs(at).slice(0, -4)}
      <span className="@max-lg:hidden">{formatClockMs(at).slice(-4)}</span>
    </time>
  ),
};

/** Drawn again only when its rows change, and not with each arrival that is held back. */
export const EventTable = memo(function EventTable({ rows }: { rows: ListedEvent[] }) {
  const [{ q }, setFilters] = useEventFilters();
  const [{ inSession, open }, setOpened] = useOpenedEvent();
  const { team } = useActivity();
  const needle = fold(q ?? "");
  const filterBy = (name: "event" | "tool" | "session", value: string | null, label = value) =>
    value && (
      <button
        type="button"
        title={`Filter by ${label}`}
        className="block min-h-6 @max-lg:max-w-28 max-w-44 truncate rounded-xs text-left hover:underline"
        onClick={() => setFilters({ [name]: [value] })}
      >
        {label}
      </button>
    );
  const person: Column<ListedEvent> = {
    header: "Person",
    hideBelow: "lg",
    cell: (row) => (
      <FilterValue facet="person" value={row.personId}>
        {row.person}
      </FilterValue>
    ),
  };
  const columns: Column<ListedEvent>[] = [
    TIME,
    ...(rows[0]?.fires === undefined ? [] : [FIRES]),
    { header: "Event", className: "@4xl:min-w-40 font-medium", cell: (row) => filterBy("event", row.event) ?? UNNAMED },
    { header: "Tool", className: "@4xl:min-w-28", hideBelow: "sm", cell: (row) => filterBy("tool", row.tool) },
    {
      header: "Input",
      grow: true,
      cell: ({ summary, expired, metadataOnly }) =>
        summary ? (
          <span className="font-mono text-xs">
            <Highlighted text={summary} needle={needle} />
          </span>
        ) : (
          <span className="text-muted">{expired ? "Expired" : metadataOnly ? "Metadata only" : "Open"}</span>
        ),
    },
    {
      header: "Session",
      hideBelow: "md",
      className: "text-muted",
      cell: (row) => filterBy("session", row.sessionId, row.sessionTitle ?? row.sessionId.slice(0, 8)),
    },
    { header: "Project", hideBelow: "lg", cell: (row) => <FilterValue facet="project" value={row.project} /> },
    ...(team ? [person] : []),
  ];
  return (
    <DataTable
      hotkeys
      label="Events"
      columns={columns}
      rows={rows}
      rowKey={keyOf}
      selectedKey={inSession && open && keyOf({ sessionId: inSession, id: open })}
      onSelect={({ sessionId, id }) => setOpened({ inSession: sessionId, open: id })}
    />
  );
});
