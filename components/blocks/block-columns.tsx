import { FilterValue } from "@/components/filters/filter-value";
import type { Column } from "@/components/table/column";
import { useActivity } from "@/lib/client/use-activity";
import type { Block } from "@/lib/model/api/blocks";
import { AftermathCell, AttemptCell, BlockerCell } from "./block-cells";

export const blockKey = ({ sessionId, id }: Pick<Block, "sessionId" | "id">): string =>
  [sessionId, id].map(encodeURIComponent).join("/");

export const BLOCK_COLUMNS: Column<Block>[] = [
  { key: "attempt", header: "Attempt", grow: true, cell: (block) => <AttemptCell block={block} /> },
  { key: "by", header: "Blocked by", cell: (block) => <BlockerCell block={block} named /> },
  { key: "next", header: "Then", hideBelow: "sm", cell: (block) => <AftermathCell aftermath={block.aftermath} /> },
];

const WHO_COLUMNS: Column<Pick<Block, "project" | "personId" | "person">>[] = [
  {
    key: "project",
    header: "Project",
    hideBelow: "lg",
    cell: (row) => <FilterValue facet="project" value={row.project} />,
  },
  {
    key: "person",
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
