"use client";

import { Laptop } from "lucide-react";
import { type Column, countColumn, figureColumn } from "@/components/table/column";
import { TableCard } from "@/components/table/table-card";
import { Badge } from "@/components/ui/badge";
import { Count } from "@/components/ui/count";
import { EmptyState } from "@/components/ui/empty-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { useCursorList } from "@/lib/client/use-api";
import { formatCount, formatProject, plural, UNKNOWN } from "@/lib/display/format";
import type { CollectorRow } from "@/lib/model/api/collector";
import { OnPhone } from "./on-phone";

/** An install makes contact without sending an event, so live updates do not tell of it. */
const POLL_MS = 5000;

const trouble = (count: number) =>
  count > 0 ? <Badge tone="failed">{formatCount(count)}</Badge> : <Count value={0} />;

const STOPPED = { revoked: <Badge tone="failed">Revoked</Badge>, suspended: <Badge tone="waiting">Suspended</Badge> };

function FailedMcpServers({ servers }: { servers: CollectorRow["failedMcpServers"] }) {
  if (!servers?.length) return null;
  const names = servers.map(({ name, scope, project }) => {
    const where =
      scope === "project" || scope === "local"
        ? `${scope} scope in ${formatProject(project)}`
        : scope && `${scope} scope`;
    return `${name ?? "one unnamed"}${where ? ` (${where})` : ""}`;
  });
  return (
    <p className="text-failed text-xs">
      {plural(servers.length, "MCP server")} failed to connect: {names.join(", ")}
    </p>
  );
}

function Machine({ name, machine, person, state, failedMcpServers }: CollectorRow) {
  return (
    <div className="wrap-anywhere whitespace-normal">
      {name ?? machine ?? UNKNOWN} {name && name !== machine && <span className="text-muted">{machine}</span>}{" "}
      {state && state !== "active" && STOPPED[state]}
      <OnPhone>{person}</OnPhone>
      <FailedMcpServers servers={failedMcpServers} />
    </div>
  );
}

function columnsFor(serverVersion: string): Column<CollectorRow>[] {
  return [
    { header: "Machine", grow: true, cell: (row) => <Machine {...row} /> },
    { header: "Person", hideBelow: "sm", className: "max-w-56 truncate", cell: (row) => row.person },
    {
      header: "Version",
      hideBelow: "md",
      definition: `The server runs ${serverVersion}. Connect a machine again to bring it to that version.`,
      cell: ({ version }) => (version === serverVersion ? version : <Badge tone="waiting">{version} · differs</Badge>),
    },
    {
      header: "Claude Code",
      hideBelow: "sm",
      definition: "Its version in the machine's latest session, from the transcript or telemetry.",
      cell: ({ clientVersion }) => clientVersion ?? <span className="text-muted">{UNKNOWN}</span>,
    },
    { header: "Last contact", cell: (row) => <RelativeTime at={row.lastContactAt} /> },
    figureColumn("Set aside", (row) => trouble(row.setAside), {
      hideBelow: "md",
      definition: "Records that could not be read or were refused. They stay on the machine.",
    }),
    figureColumn("Dropped", (row) => trouble(row.dropped), {
      hideBelow: "sm",
      definition: "Records lost because the machine's spool was full.",
    }),
    countColumn("Backlog", (row) => row.backlog, {
      definition: "Records that were waiting to be sent at the last contact.",
    }),
  ];
}

export function CollectorsCard({ serverVersion }: { serverVersion: string }) {
  const collectors = useCursorList("/api/v1/collectors", {}, { pollMs: POLL_MS });
  return (
    <TableCard
      title="Collectors"
      description="A collector makes contact while Claude Code is in use, and is quiet otherwise."
      query={collectors}
      columns={columnsFor(serverVersion)}
      rowKey={(row) => `${row.personId} ${row.id}`}
      empty={
        <EmptyState icon={Laptop} title="No collector has made contact">
          Connect a machine and start Claude Code there.
        </EmptyState>
      }
    />
  );
}
