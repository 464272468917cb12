import { Route } from "lucide-react";
import { Swatch } from "@/components/charts/swatch";
import { FilterValue } from "@/components/filters/filter-value";
import type { Column } from "@/components/table/column";
import { Badge } from "@/components/ui/badge";
import { useActivity } from "@/lib/client/use-activity";
import {
  AFTERMATH_LABELS,
  actionName,
  BLOCKERS,
  blockerOf,
  KIND_LABELS,
  soughtSameTarget,
} from "@/lib/display/blocks/labels";
import { formatModel } from "@/lib/display/format";
import type { Block } from "@/lib/model/api/blocks";
import type { BlockKind } from "@/lib/model/block";

export const blockKey = ({ sessionId, id }: Pick<Block, "sessionId" | "id">): string =>
  [sessionId, id].map(encodeURIComponent).join("/");

export const BLOCK_COLUMNS: Column<Block>[] = [
  { header: "Attempt", grow: true, cell: (block) => <AttemptCell block={block} /> },
  { header: "Blocked by", cell: (block) => <BlockerCell block={block} named /> },
  { header: "Then", hideBelow: "sm", cell: (block) => <AftermathCell aftermath={block.aftermath} /> },
];

const WHO_COLUMNS: Column<Pick<Block, "project" | "personId" | "person">>[] = [
  { header: "Project", hideBelow: "lg", cell: (row) => <FilterValue facet="project" value={row.project} /> },
  {
    header: "Person",
    hideBelow: "xl",
    cell: (row) => (
      <FilterValue facet="person" value={row.personId}>
        {row.person}
      </FilterValue>
    ),
  },
];

/** On one person's server, every row would name the same person. */
export const useWhoColumns = () => (useActivity().team ? WHO_COLUMNS : WHO_COLUMNS.slice(0, 1));

/** A path inside a long folder is told by its end. */
export const shortInput = (text: string): string => text.replace(/^\/(?:[^/\s]+\/){2,}([^/\s]+\/[^/\s]+)$/, "…/$1");

export function AttemptCell({ block }: { block: Block }) {
  const told = block.summary ?? block.reason?.replace(`[${block.hook}]: `, "");
  const text = block.kind === "model_switch" ? told?.split(" → ").map(formatModel).join(" → ") : told;
  return (
    <span title={text ?? undefined} className={block.expected ? "text-muted" : undefined}>
      <span className="mr-2 font-medium">{actionName(block)}</span>
      {text ? (
        <span className={block.kind === "tool" ? "font-mono text-xs" : undefined}>{shortInput(text)}</span>
      ) : (
        <span className="text-muted">
          {block.readable ? block.contentExpired && "content expired" : "in a private session"}
        </span>
      )}
    </span>
  );
}

export function BlockerCell({ block, named }: { block: Block; named?: boolean }) {
  const { label, meaning, color } = BLOCKERS[blockerOf(block)];
  const culprit = named ? (block.rule ?? block.hook) : null;
  return (
    <span title={culprit ?? meaning} className="flex items-center gap-1.5">
      <Swatch color={color} />
      {label}
      {culprit && <span className="max-w-64 truncate font-mono text-muted text-xs @max-2xl:hidden">{culprit}</span>}
      {/* The aftermath's own column is dropped at this width. */}
      {named && block.aftermath === "workaround" && (
        <Route role="img" aria-label={AFTERMATH_LABELS.workaround.label} className="size-3.5 text-failed @lg:hidden" />
      )}
      {named && block.inferred && block.by !== "unknown" && (
        <span className="text-muted text-xs @max-2xl:hidden">inferred</span>
      )}
    </span>
  );
}

export function AftermathCell({ aftermath }: Pick<Block, "aftermath">) {
  if (!aftermath) return null;
  const { label, meaning } = AFTERMATH_LABELS[aftermath];
  if (aftermath === "workaround") {
    return (
      <Badge tone="failed" icon={Route} title={meaning}>
        {label}
      </Badge>
    );
  }
  return (
    <span title={meaning} className={soughtSameTarget(aftermath) ? "text-waiting" : "text-muted"}>
      {label}
    </span>
  );
}

export function Shape({ shape }: { shape: string }) {
  const [tool = "", ...detail] = shape.split(" ");
  return (
    <span title={shape}>
      <span className="mr-2 font-medium">
        {Object.hasOwn(KIND_LABELS, tool) ? KIND_LABELS[tool as BlockKind] : tool}
      </span>{" "}
      <span className="font-mono text-xs">{detail.join(" ")}</span>
    </span>
  );
}
