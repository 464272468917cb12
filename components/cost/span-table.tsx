"use client";

import { ListTree } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import { FilterValue } from "@/components/filters/filter-value";
import { WHEN_COLUMN } from "@/components/table/column";
import { type Column, DataTable } from "@/components/table/data-table";
import { ButtonLink } from "@/components/ui/button";
import { Facts } from "@/components/ui/facts";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { PanelSection, SidePanel } from "@/components/ui/side-panel";
import { formatDateTime, formatDay, UNKNOWN } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { sessionTitle } from "@/lib/display/sessions/title";
import type { Moment } from "@/lib/model/api/cost-rows";

const keyOf = ({ sessionId, spanId }: Moment) => `${sessionId} ${spanId}`;

function SessionLink({ row }: { row: Moment }) {
  if (!row.readable) return <span className="text-muted">{sessionTitle(row)}</span>;
  return (
    <Link href={sessionHref(row.sessionId, row.spanId)} className="hover:text-accent hover:underline">
      {sessionTitle(row)}
    </Link>
  );
}

export const SESSION_COLUMN: Column<Moment> = {
  header: "Session",
  grow: true,
  hideBelow: "sm",
  cell: (row) => <SessionLink row={row} />,
};

export const PERSON_COLUMN: Column<Moment> = {
  header: "Person",
  hideBelow: "xl",
  cell: ({ personId, person }) => (
    <FilterValue facet="person" value={personId}>
      {person ?? UNKNOWN}
    </FilterValue>
  ),
};

export const TIME_COLUMN: Column<Moment> = {
  ...WHEN_COLUMN,
  hideBelow: "md",
  cell: ({ at }) => (
    <>
      <span className="print:hidden">
        <RelativeTime at={at} />
      </span>
      <span className="hidden print:inline">{formatDay(at)}</span>
    </>
  ),
};

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  hotkeys?: boolean;
  titleOf(row: Row): string;
  details(row: Row): ReactNode;
}

/** Rows that each happened at one moment of a session. A row opens its details, and they lead to the timeline. */
export function SpanTable<Row extends Moment>({ titleOf, details, ...table }: Props<Row>) {
  const [selectedKey, select] = useQueryState("row");
  const row = table.rows.find((one) => keyOf(one) === selectedKey);
  const timeline = row?.readable && (
    <ButtonLink href={sessionHref(row.sessionId, row.spanId)} icon={ListTree}>
      Open on timeline
    </ButtonLink>
  );
  return (
    <>
      <DataTable {...table} rowKey={keyOf} selectedKey={selectedKey} onSelect={(one) => select(keyOf(one))} />
      {/* Outside the table's card, which is a landmark and dims while it loads. */}
      {row &&
        createPortal(
          <SidePanel
            title={titleOf(row)}
            subtitle={formatDateTime(row.at)}
            actions={timeline}
            onClose={() => select(null)}
          >
            {details(row)}
            <PanelSection title="Where">
              <Facts
                of={{
                  Session: sessionTitle(row),
                  Person: row.person ?? UNKNOWN,
                  Project: row.project ?? UNKNOWN,
                  Branch: row.branch ?? UNKNOWN,
                }}
              />
            </PanelSection>
          </SidePanel>,
          document.body,
        )}
    </>
  );
}
