"use client";

import { parseAsString, useQueryState } from "nuqs";
import { Shape } from "@/components/blocks/block-cells";
import { NoMatches } from "@/components/filters/no-matches";
import type { Column } from "@/components/table/data-table";
import { PagedTable } from "@/components/table/paged-table";
import { Card } from "@/components/ui/card";
import { CopyButton } from "@/components/ui/copy-button";
import { Count } from "@/components/ui/count";
import { RelativeTime } from "@/components/ui/relative-time";
import { formatDuration } from "@/lib/client/format";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import type { Friction as Prompt } from "@/lib/model/api/permissions";
import { asEntries, PromptPanel } from "./prompt-panel";

function SuggestionCell({ suggestion: { rules, note } }: Prompt) {
  if (rules.length === 0)
    return (
      <span title={note ?? undefined} className="text-muted">
        Keep asking
      </span>
    );
  return (
    <span className="flex items-center gap-1.5">
      <span title={rules.join("\n")} className="max-w-72 truncate font-mono text-xs">
        {rules[0]}
      </span>
      {rules.length > 1 && <span className="text-muted text-xs">+{rules.length - 1}</span>}
      <CopyButton text={asEntries(rules)} label={`Copy ${rules.join(", ")}`} />
    </span>
  );
}

const COLUMNS: Column<Prompt>[] = [
  { key: "shape", header: "Prompt", grow: true, cell: ({ shape }) => <Shape shape={shape} /> },
  { key: "rule", header: "Narrowest allow rule", hideBelow: "md", cell: (row) => <SuggestionCell {...row} /> },
  { key: "approved", header: "Approved", align: "right", cell: (row) => <Count value={row.approved} /> },
  { key: "denied", header: "Refused", align: "right", hideBelow: "sm", cell: (row) => <Count value={row.denied} /> },
  {
    key: "wait",
    header: "Waited",
    definition: "From each prompt to its answer, added up.",
    align: "right",
    cell: (row) => formatDuration(row.waitMs),
  },
  {
    key: "average",
    header: "Average",
    align: "right",
    hideBelow: "lg",
    cell: (row) => formatDuration(row.averageWaitMs),
  },
  {
    key: "last",
    header: "Last",
    align: "right",
    hideBelow: "lg",
    className: "text-muted",
    cell: (row) => <RelativeTime at={row.lastAt} />,
  },
];

export function Friction() {
  const query = useCursorList("/api/v1/blocks/friction", useFilters().params);
  const [shape, select] = useQueryState("prompt", parseAsString.withOptions({ history: "push" }));
  const selected = query.data?.find((prompt) => prompt.shape === shape);
  return (
    <>
      <Card
        flush
        title="Prompts that people keep answering"
        description="A rule is suggested only for what is known to be harmless, and only if it would spare the prompt."
      >
        <PagedTable
          query={query}
          label="Permission prompts"
          hotkeys
          columns={COLUMNS}
          rowKey={(row) => row.shape}
          selectedKey={shape}
          onSelect={(row) => select(row.shape)}
          empty={
            <NoMatches things="permission prompts">
              Each prompt that someone answers in a recorded session is counted here.
            </NoMatches>
          }
        />
      </Card>
      {selected && <PromptPanel prompt={selected} onClose={() => select(null)} />}
    </>
  );
}
