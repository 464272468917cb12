"use client";

import { Check } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useState } from "react";
import { type Column, countColumn, timeColumn } from "@/components/table/column";
import { TableCard } from "@/components/table/table-card";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Tabs } from "@/components/ui/tabs";
import { useMe } from "@/lib/client/accounts/use-me";
import { useBlockFilters } from "@/lib/client/blocks/use-block-filters";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";

import { optionsOf } from "@/lib/display/format";
import type { BlockGroup } from "@/lib/model/api/blocks";
import { BLOCK_GROUPINGS, type BlockGrouping } from "@/lib/model/block";
import { isFacet, NO_VALUE } from "@/lib/model/facet";
import { Shape } from "./block-cells";
import { MarkDialog, scopeOf } from "./mark-dialog";

const GROUPINGS = {
  shape: "Command or file",
  rule: "Rule",
  hook: "Hook",
  project: "Project",
  team: "Team",
  person: "Person",
};
const groupingParser = parseAsStringLiteral(BLOCK_GROUPINGS).withDefault("shape");

function GroupName({ grouping, group }: { grouping: BlockGrouping; group: BlockGroup }) {
  const { key, name, mark, markedIn } = group;
  const note = mark ? mark.note : markedIn.length > 0 && `Expected ${markedIn.map(scopeOf).join(", ")}`;
  if (key === null)
    return <span className="text-muted">{isFacet(grouping) ? `No ${grouping}` : "Unknown, private or expired"}</span>;
  const isCode = grouping === "rule" || grouping === "hook";
  return (
    <>
      {grouping === "shape" ? (
        <Shape shape={key} />
      ) : (
        <span title={key} className={isCode ? "font-mono text-xs" : undefined}>
          {name ?? key}
        </span>
      )}
      {note && (
        <span title={note} className="ml-3 text-muted">
          {note}
        </span>
      )}
    </>
  );
}

const FIGURES: Column<BlockGroup>[] = [
  countColumn("Blocks", (group) => group.blocks),
  countColumn("Workarounds", ({ workarounds }) => workarounds, { hideBelow: "md", tone: "failed" }),
  timeColumn("First seen", (group) => group.firstAt, { hideBelow: "md" }),
  timeColumn("Last seen", (group) => group.lastAt, { hideBelow: "sm" }),
];

export function BlockGroups() {
  const [grouping, setGrouping] = useQueryState("group", groupingParser);
  const { params, setValues } = useBlockFilters();
  const { filterBy } = useFilters();
  const { me } = useMe();
  const [marking, setMarking] = useState<(BlockGroup & { key: string }) | null>(null);
  const query = useCursorList(
    "/api/v1/blocks/groups",
    { ...params, groupBy: grouping, limit: 8 },
    { keepPrevious: false },
  );

  function narrowTo({ key }: BlockGroup) {
    if (isFacet(grouping)) filterBy(grouping, key);
    else setValues({ [grouping]: key ?? NO_VALUE });
  }

  function markCell(group: BlockGroup) {
    const { key } = group;
    if (!me || me.role === "member" || key === null) return group.mark && <Badge icon={Check}>Expected</Badge>;
    return (
      <Button
        size="sm"
        variant={group.mark ? "secondary" : "ghost"}
        icon={group.mark ? Check : undefined}
        onClick={() => setMarking({ ...group, key })}
      >
        {group.mark ? "Expected" : "Mark expected"}
      </Button>
    );
  }

  const columns: Column<BlockGroup>[] = [
    { header: GROUPINGS[grouping], grow: true, cell: (group) => <GroupName grouping={grouping} group={group} /> },
    ...FIGURES,
    { header: "Status", align: "right", cell: markCell },
  ];
  const tabs = (
    <Tabs variant="segmented" label="Group by" tabs={optionsOf(GROUPINGS)} value={grouping} onChange={setGrouping} />
  );
  return (
    <TableCard
      title="Groups"
      actions={tabs}
      query={query}
      columns={columns}
      rowKey={({ key }) => key ?? NO_VALUE}
      onSelect={narrowTo}
      empty={<EmptyState title="No groups within these filters" />}
    >
      {marking && <MarkDialog groupBy={grouping} group={marking} onClose={() => setMarking(null)} />}
    </TableCard>
  );
}
