import { Swatch } from "@/components/charts/swatch";
import { countColumn, figureColumn } from "@/components/table/column";
import { type Column, DataTable } from "@/components/table/data-table";
import { Badge } from "@/components/ui/badge";
import { Money } from "@/components/ui/money";
import { sumOf } from "@/lib/common/lists";
import { contextColor, itemTitle } from "@/lib/display/cost/context";
import { formatExact, formatPercent } from "@/lib/display/format";
import type { ContextItem } from "@/lib/model/api/context";
import { CONTEXT_KIND_LABELS } from "@/lib/model/context-names";

type Row = ContextItem & { place: number };

interface Props {
  items: ContextItem[];
  /** Set where the items are those of one request. */
  contextTokens: number | undefined;
  onOpen(spanId: string): void;
}

function ItemName({ item, onOpen }: { item: ContextItem; onOpen: Props["onOpen"] }) {
  const { spanId, summary } = item;
  const title = [itemTitle(item), summary].filter(Boolean).join(" ");
  const words = (
    <>
      <span className="font-medium">{itemTitle(item)}</span> <span className="text-muted">{summary}</span>
    </>
  );
  return (
    <span className="flex items-center gap-2">
      <Swatch color={contextColor(item.kind)} />
      {spanId ? (
        <button
          type="button"
          title={title}
          className="truncate leading-6 hover:underline"
          onClick={() => onOpen(spanId)}
        >
          {words}
        </button>
      ) : (
        <span title={title} className="truncate">
          {words}
        </span>
      )}
      {item.inherited && <Badge>Inherited</Badge>}
      {!item.held && <Badge>Dropped</Badge>}
    </span>
  );
}

export function ContextItems({ items, contextTokens, onOpen }: Props) {
  const share = figureColumn<Row>("Share", ({ tokens }) => formatPercent(tokens / (contextTokens ?? 1)), {
    hideBelow: "sm",
  });
  const columns: Column<Row>[] = [
    { header: "Item", grow: true, cell: (item) => <ItemName item={item} onOpen={onOpen} /> },
    { header: "Kind", hideBelow: "md", className: "text-muted", cell: ({ kind }) => CONTEXT_KIND_LABELS[kind] },
    figureColumn("Tokens", ({ tokens, estimated }) => `${estimated ? "≈ " : ""}${formatExact(tokens)}`),
    ...(contextTokens ? [share] : []),
    countColumn("Requests", ({ requests }) => requests, { hideBelow: "sm", definition: "How many requests sent it" }),
    figureColumn("Cost", ({ usd }) => <Money usd={usd} />, {
      definition: "Its write, and every later read and rewrite",
    }),
  ];
  const unlisted = (contextTokens ?? 0) - sumOf(items, ({ tokens }) => tokens);
  return (
    <>
      <DataTable
        label="Context items"
        columns={columns}
        rows={items.map((item, place) => ({ ...item, place }))}
        rowKey={({ place }) => `${place}`}
      />
      {unlisted > 0 && (
        <p className="border-t px-4 py-2 text-muted">Smaller items make up the other {formatExact(unlisted)} tokens.</p>
      )}
    </>
  );
}
