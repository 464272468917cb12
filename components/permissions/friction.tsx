"use client";

import { parseAsString, useQueryState } from "nuqs";
import { Shape } from "@/components/blocks/block-cells";
import { NoMatches } from "@/components/filters/no-matches";
import { type Column, countColumn, figureColumn, timeColumn } from "@/components/table/column";
import { TableCard } from "@/components/table/table-card";
import { CopyButton } from "@/components/ui/copy-button";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { formatDuration } from "@/lib/display/format";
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
  { header: "Prompt", grow: true, cell: ({ shape }) => <Shape shape={shape} /> },
  { header: "Narrowest allow rule", hideBelow: "md", cell: (row) => <SuggestionCell {...row} /> },
  countColumn("Approved", (row) => row.approved),
  countColumn("Refused", (row) => row.denied, { hideBelow: "sm" }),
  figureColumn("Waited", (row) => formatDuration(row.waitMs), {
    definition: "From each prompt to its answer, added up.",
  }),
  figureColumn("Average", (row) => formatDuration(row.averageWaitMs), { hideBelow: "lg" }),
  timeColumn("Last", (row) => row.lastAt, { hideBelow: "lg" }),
];

export function Friction() {
  const query = useCursorList("/api/v1/blocks/friction", useFilters().params);
  const [shape, select] = useQueryState("prompt", parseAsString.withOptions({ history: "push" }));
  const selected = query.data?.find((prompt) => prompt.shape === shape);
  return (
    <>
      <TableCard
        title="Prompts that people keep answering"
        description="A rule is suggested only for what is known to be harmless, and only if it would spare the prompt."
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
      {selected && <PromptPanel prompt={selected} onClose={() => select(null)} />}
    </>
  );
}
