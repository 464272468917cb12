"use client";

import { ShieldOff } from "lucide-react";
import { NoMatches } from "@/components/filters/no-matches";
import { figureColumn } from "@/components/table/column";
import { type Column, DataTable } from "@/components/table/data-table";
import { TableCard } from "@/components/table/table-card";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { ViewAll } from "@/components/ui/view-all";
import { useApi, useCursorList } from "@/lib/client/use-api";
import { useItemFilters, useSelectedItem } from "@/lib/client/use-coverage";
import { useFilters } from "@/lib/client/use-filters";
import { LAYER_LABELS } from "@/lib/display/blocks/labels";
import { CHANGE_LABELS, REASONS } from "@/lib/display/coverage";
import { formatPerson, formatProject } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import type { SettingsChange } from "@/lib/model/api/coverage";
import { ItemName } from "./item-name";

const PATH = "/api/v1/coverage/changes";

function TwoLines({ first, second }: { first: string; second: string | null }) {
  return (
    <>
      <div className="truncate">{first}</div>
      <div className="truncate text-muted text-xs">{second}</div>
    </>
  );
}

function ChangeBadge({ type, weakens, reason }: SettingsChange) {
  return (
    <Badge
      tone={weakens ? "failed" : "neutral"}
      icon={weakens ? ShieldOff : undefined}
      title={reason ? REASONS[reason] : undefined}
    >
      {CHANGE_LABELS[type]}
    </Badge>
  );
}

const COLUMNS: Column<SettingsChange>[] = [
  { header: "Change", cell: (change) => <ChangeBadge {...change} /> },
  { header: "Item", grow: true, cell: ({ item }) => <ItemName item={item} /> },
  {
    header: "Layer",
    hideBelow: "md",
    className: "max-w-48",
    cell: ({ layer, project }) => <TwoLines first={LAYER_LABELS[layer]} second={project && formatProject(project)} />,
  },
  {
    header: "Who",
    className: "max-w-48 @max-lg:max-w-24",
    definition: "Whose machine it was seen on. Someone else may have changed a project's or the managed settings.",
    cell: ({ person, machine }) => <TwoLines first={formatPerson(person)} second={machine} />,
  },
  figureColumn(
    "First seen",
    ({ sessionId, at }) => (
      <Link href={sessionHref(sessionId)} className="text-accent hover:underline">
        <RelativeTime at={at} />
      </Link>
    ),
    { hideBelow: "sm", definition: "The first session that recorded it. The change itself may be older." },
  ),
];

const keyOf = ({ sessionId, at, layer, item }: SettingsChange) => `${sessionId} ${at} ${layer} ${item.id}`;

export function ChangeHistory() {
  const { params, clear } = useItemFilters();
  const { select } = useSelectedItem();
  return (
    <TableCard
      title="Changes"
      description="A lost deny rule, guard or required item comes first. A machine's first record is no change."
      query={useCursorList(PATH, params)}
      hotkeys
      columns={COLUMNS}
      rowKey={keyOf}
      onSelect={({ item }) => select(item.id)}
      empty={
        <NoMatches things="changes" onClear={clear}>
          A rule, hook, plugin or MCP server that is added or removed appears here after the next session.
        </NoMatches>
      }
    />
  );
}

/** It shows only while the period has a change that weakens. */
export function RecentLosses() {
  const { data } = useApi(PATH, { ...useItemFilters().params, limit: 3 });
  const { select } = useSelectedItem();
  const href = useFilters().hrefWith("/hooks/changes");
  const losses = data?.items.filter(({ weakens }) => weakens);
  if (!losses?.length) return null;
  const title = "Removed or switched off";
  return (
    <Card flush title={title} actions={<ViewAll href={href} things="changes" />}>
      <DataTable
        label={title}
        columns={COLUMNS}
        rows={losses}
        rowKey={keyOf}
        onSelect={({ item }) => select(item.id)}
      />
    </Card>
  );
}
