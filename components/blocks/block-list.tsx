"use client";

import { parseAsString, useQueryState } from "nuqs";
import { NoMatches } from "@/components/filters/no-matches";
import { WHEN_COLUMN } from "@/components/table/column";
import { ExportLink } from "@/components/table/export-link";
import { TableCard } from "@/components/table/table-card";
import { useBlockFilters } from "@/lib/client/blocks/use-block-filters";
import { useCursorList } from "@/lib/client/use-api";
import { BLOCK_COLUMNS, blockKey, useWhoColumns } from "./block-cells";
import { InvestigationPanel } from "./investigation-frames";

const PATH = "/api/v1/blocks";

export function BlockList() {
  const { params, clear } = useBlockFilters();
  const query = useCursorList(PATH, { ...params, limit: 50 });
  const [selected, select] = useQueryState("block", parseAsString.withOptions({ history: "push" }));
  const whoColumns = useWhoColumns();
  const downloads = (["CSV", "JSON"] as const).map((format) => (
    <ExportLink key={format} path={PATH} params={params} things="blocks" format={format} />
  ));
  return (
    <>
      <TableCard
        title="All blocks"
        actions={downloads}
        query={query}
        label="Blocks"
        hotkeys
        columns={[...BLOCK_COLUMNS, ...whoColumns, WHEN_COLUMN]}
        rowKey={blockKey}
        selectedKey={selected}
        onSelect={(block) => select(blockKey(block))}
        empty={
          <NoMatches things="blocks" onClear={clear}>
            A call, prompt or switch that a rule, a hook or a person refuses will appear here.
          </NoMatches>
        }
      />
      {selected && <InvestigationPanel blockKey={selected} onClose={() => select(null)} />}
    </>
  );
}
