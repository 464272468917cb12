"use client";

import { Download } from "lucide-react";
import { parseAsString, useQueryState } from "nuqs";
import { NoMatches } from "@/components/filters/no-matches";
import { DataTable } from "@/components/table/data-table";
import { LoadMore } from "@/components/table/load-more";
import { WHEN_COLUMN } from "@/components/table/when-column";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { useBlockFilters } from "@/lib/client/blocks/use-block-filters";
import { apiUrl } from "@/lib/client/http";
import { useCursorList } from "@/lib/client/use-api";
import { blockKey, STORY_COLUMNS, useWhoColumns } from "./block-columns";
import { InvestigationPanel } from "./investigation-panel";

const PATH = "/api/v1/blocks";
const EXPORTS = { CSV: "csv", JSON: "json-file" } as const;

export function BlockList() {
  const { params, clear } = useBlockFilters();
  const query = useCursorList(PATH, { ...params, limit: 50 });
  const [selected, select] = useQueryState("block", parseAsString.withOptions({ history: "push" }));
  const whoColumns = useWhoColumns();
  const downloads = Object.entries(EXPORTS).map(([label, format]) => (
    <a
      key={format}
      download
      href={apiUrl(PATH, { ...params, format })}
      aria-label={`Export ${label}`}
      className={buttonClass({ size: "sm" })}
    >
      <Download className="size-3.5" />
      {label}
    </a>
  ));
  return (
    <>
      <Card title="All blocks" flush actions={downloads}>
        <QueryState
          query={query}
          empty={
            <NoMatches things="blocks" onClear={clear}>
              A call, prompt or switch that a rule, a hook or a person refuses will appear here.
            </NoMatches>
          }
        >
          {(blocks) => (
            <DataTable
              label="Blocks"
              hotkeys
              columns={[...STORY_COLUMNS, ...whoColumns, WHEN_COLUMN]}
              rows={blocks}
              rowKey={blockKey}
              selectedKey={selected}
              onSelect={(block) => select(blockKey(block))}
            />
          )}
        </QueryState>
        <LoadMore query={query} />
      </Card>
      {selected && <InvestigationPanel blockKey={selected} onClose={() => select(null)} />}
    </>
  );
}
