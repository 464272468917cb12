"use client";

import { Laptop } from "lucide-react";
import type { Column } from "@/components/table/data-table";
import { PagedTable } from "@/components/table/paged-table";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Count } from "@/components/ui/count";
import { EmptyState } from "@/components/ui/empty-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { formatCount, UNKNOWN } from "@/lib/client/format";
import { useCursorList } from "@/lib/client/use-api";
import type { CollectorRow } from "@/lib/model/api/collector";
import { OnPhone } from "./on-phone";

/** An install makes contact without sending an event, so live updates do not tell of it. */
const POLL_MS = 5000;

const trouble = (count: number) =>
  count > 0 ? <Badge tone="failed">{formatCount(count)}</Badge> : <Count value={0} />;

const STOPPED = { revoked: <Badge tone="failed">Revoked</Badge>, suspended: <Badge tone="waiting">Suspended</Badge> };

function Machine({ name, machine, person, state }: CollectorRow) {
  return (
    <div className="wrap-anywhere whitespace-normal">
      {name ?? machine ?? UNKNOWN} {name && name !== machine && <span className="text-muted">{machine}</span>}{" "}
      {state && state !== "active" && STOPPED[state]}
      <OnPhone>{person}</OnPhone>
    </div>
  );
}

function columnsFor(serverVersion: string): Column<CollectorRow>[] {
  return [
    { key: "machine", header: "Machine", grow: true, cell: (row) => <Machine {...row} /> },
    { key: "person", header: "Person", hideBelow: "sm", className: "max-w-56 truncate", cell: (row) => row.person },
    {
      key: "version",
      header: "Version",
      hideBelow: "md",
      definition: `The server runs ${serverVersion}. Connect a machine again to bring it to that version.`,
      cell: ({ version }) => (version === serverVersion ? version : <Badge tone="waiting">{version} · differs</Badge>),
    },
    { key: "contact", header: "Last contact", cell: (row) => <RelativeTime at={row.lastContactAt} /> },
    {
      key: "aside",
      header: "Set aside",
      align: "right",
      hideBelow: "md",
      definition: "Records that could not be read or were refused. They stay on the machine.",
      cell: (row) => trouble(row.setAside),
    },
    {
      key: "dropped",
      header: "Dropped",
      align: "right",
      hideBelow: "sm",
      definition: "Records lost because the machine's spool was full.",
      cell: (row) => trouble(row.dropped),
    },
    {
      key: "backlog",
      header: "Backlog",
      align: "right",
      definition: "Records that were waiting to be sent at the last contact.",
      cell: (row) => <Count value={row.backlog} />,
    },
  ];
}

export function CollectorsCard({ serverVersion }: { serverVersion: string }) {
  const collectors = useCursorList("/api/v1/collectors", {}, { pollMs: POLL_MS });
  return (
    <Card
      flush
      title="Collectors"
      description="A collector makes contact while Claude Code is in use, and is quiet otherwise."
    >
      <PagedTable
        query={collectors}
        label="Collectors"
        columns={columnsFor(serverVersion)}
        rowKey={(row) => `${row.personId} ${row.id}`}
        empty={
          <EmptyState icon={Laptop} title="No collector has made contact">
            Connect a machine and start Claude Code there.
          </EmptyState>
        }
      />
    </Card>
  );
}
