import { Zap } from "lucide-react";
import { memo } from "react";
import { FilterButton } from "@/components/filters/filter-button";
import { type Column, DataTable } from "@/components/table/data-table";
import { Badge } from "@/components/ui/badge";
import { Highlighted } from "@/components/ui/highlight";
import { keyOf } from "@/lib/client/events/arrivals";
import { useEventFilters, useOpenedEvent } from "@/lib/client/events/use-event-params";
import { useActivity } from "@/lib/client/use-activity";
import { useFilters } from "@/lib/client/use-filters";
import { useProjectName } from "@/lib/client/use-names";
import { fold } from "@/lib/common/text-match";
import { formatClockMs, formatDay, formatPerson, UNKNOWN } from "@/lib/display/format";
import type { ListedEvent } from "@/lib/model/api/events";

export const UNNAMED = "Unnamed event";

const NOT_KNOWN = <span className="text-muted">{UNKNOWN}</span>;

const FIRES: Column<ListedEvent> = {
  header: "Hook",
  definition:
    "Whether a hook with the matcher and if above would run on this event. Where a variable or $(…) hides a command's arguments, Claude Code runs it to be safe.",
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
  cell({ at }) {
    const clock = formatClockMs(at);
    return (
      <time dateTime={at}>
        <span className="@max-lg:hidden">{formatDay(at)} </span>
        {clock.slice(0, -4)}
        <span className="@max-lg:hidden">{clock.slice(-4)}</span>
      </time>
    );
  },
};

/** Drawn again only when its rows change, and not with each arrival that is held back. */
export const EventTable = memo(function EventTable({ rows }: { rows: ListedEvent[] }) {
  const [{ q }, setFilters] = useEventFilters();
  const [{ inSession, open }, setOpened] = useOpenedEvent();
  const { team } = useActivity();
  const needle = fold(q ?? "");
  // Not `FilterValue`, which follows the URL in each cell: a busy list mounts hundreds of cells a second.
  const { filterBy } = useFilters();
  const projectName = useProjectName();
  const button = (name: string, narrow: () => void, shown?: string) => (
    <FilterButton name={name} onClick={narrow} className="@max-lg:max-w-28">
      {shown}
    </FilterButton>
  );
  const nameCell = (of: "event" | "tool" | "session", value: string | null, name?: string) =>
    value && button(name ?? value, () => setFilters({ [of]: [value] }));
  const personColumn: Column<ListedEvent> = {
    header: "Person",
    hideBelow: "lg",
    cell: ({ personId, person }) =>
      person ? button(person, () => filterBy("person", personId), formatPerson(person)) : NOT_KNOWN,
  };
  const columns: Column<ListedEvent>[] = [
    TIME,
    ...(rows[0]?.fires === undefined ? [] : [FIRES]),
    { header: "Event", className: "@4xl:min-w-40 font-medium", cell: (row) => nameCell("event", row.event) ?? UNNAMED },
    { header: "Tool", className: "@4xl:min-w-28", hideBelow: "sm", cell: (row) => nameCell("tool", row.tool) },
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
      cell: (row) => nameCell("session", row.sessionId, row.sessionTitle ?? row.sessionId.slice(0, 8)),
    },
    {
      header: "Project",
      hideBelow: "lg",
      cell: ({ project }) =>
        project ? button(project, () => filterBy("project", project), projectName(project)) : NOT_KNOWN,
    },
    ...(team ? [personColumn] : []),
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
