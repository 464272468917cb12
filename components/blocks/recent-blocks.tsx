"use client";

import { WHEN_COLUMN } from "@/components/table/column";
import { DataTable } from "@/components/table/data-table";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { ViewAll } from "@/components/ui/view-all";
import { useBlindSpots } from "@/lib/client/blocks/use-block-filters";
import { recentBlocksQuery } from "@/lib/client/overview-queries";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { plural } from "@/lib/display/format";
import { blockHref } from "@/lib/display/links";
import { BLOCK_COLUMNS, blockKey } from "./block-cells";

function NoneRecorded() {
  const unseen = useBlindSpots().data?.withoutTranscript;
  return (
    <p className="px-4 pb-3 text-muted">
      No unexpected block was recorded.{" "}
      {!!unseen && `But ${plural(unseen, "session")} had no transcript, and hooks alone miss most denials.`}
    </p>
  );
}

/** The latest blocks that nobody has marked as expected, each one click from its investigation. */
export function RecentBlocks() {
  const { params, hrefWith } = useFilters();
  const query = useApi("/api/v1/blocks", recentBlocksQuery(params));
  const viewAll = <ViewAll href={hrefWith("/blocks")} things="blocks" />;
  return (
    <Card title="Recent blocks" flush actions={viewAll}>
      <QueryState query={query} isEmpty={({ items }) => items.length === 0} empty={<NoneRecorded />}>
        {({ items }) => (
          <DataTable
            label="Recent blocks"
            columns={[...BLOCK_COLUMNS, WHEN_COLUMN]}
            rows={items}
            rowKey={blockKey}
            rowHref={(block) => (block.readable ? blockHref(block.sessionId, block.id) : hrefWith("/blocks"))}
          />
        )}
      </QueryState>
    </Card>
  );
}
