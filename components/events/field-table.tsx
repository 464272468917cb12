import { type Column, DataTable } from "@/components/table/data-table";
import { Badge } from "@/components/ui/badge";
import { eventsIn } from "@/lib/client/events/use-event-fields";
import { formatCount, formatPercent, UNKNOWN } from "@/lib/display/format";
import type { EventFields, SeenField, VersionCounts } from "@/lib/model/api/events";

export const namedIn = ({ versions }: { versions: VersionCounts }): string[] =>
  versions.flatMap(({ version }) => version ?? []);

/** A version stands out where the event has been seen from an older, or a newer, one without the field. */
function versionColumn(header: string, end: 0 | -1, group: EventFields, look: Partial<Column<SeenField>>) {
  function cell(field: SeenField) {
    const version = namedIn(field).at(end);
    if (!version || version === namedIn(group).at(end)) return <span className="text-muted">{version ?? UNKNOWN}</span>;
    return <Badge tone={end === 0 ? "accent" : "waiting"}>{version}</Badge>;
  }
  return { header, cell, align: "right", ...look } satisfies Column<SeenField>;
}

export function FieldTable({ label, group }: { label: string; group: EventFields }) {
  const all = eventsIn(group);
  const columns: Column<SeenField>[] = [
    {
      header: "Field",
      cell: ({ path }) => (
        <span className="wrap-anywhere block @lg:w-72 w-40 whitespace-normal font-mono text-xs">{path}</span>
      ),
    },
    {
      header: "Type",
      hideBelow: "sm",
      cell: ({ types }) => <span className="block w-24 whitespace-normal text-muted">{types.join(" or ")}</span>,
    },
    {
      header: "Latest value",
      grow: true,
      hideBelow: "md",
      className: "font-mono text-muted text-xs",
      cell: ({ example }) => example,
    },
    {
      header: "Present",
      align: "right",
      cell: (field) => (
        <span title={`In ${formatCount(eventsIn(field))} of ${formatCount(all)}`}>
          {eventsIn(field) === all ? <span className="text-muted">Always</span> : formatPercent(eventsIn(field) / all)}
        </span>
      ),
    },
    versionColumn("First seen in", 0, group, {
      definition: "The oldest client version that sent it. It is marked where an older one sent this event without it.",
    }),
    versionColumn("Last seen in", -1, group, {
      definition: "The newest client version that sent it. It is marked where a newer one sent this event without it.",
      hideBelow: "sm",
    }),
  ];
  return (
    <>
      <DataTable label={label} columns={columns} rows={group.fields} rowKey={({ path }) => path} />
      {group.hasMore && (
        <p className="border-t px-4 py-2 text-muted">Further fields are left out: there are too many.</p>
      )}
    </>
  );
}
