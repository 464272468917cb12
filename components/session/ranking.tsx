import type { ReactNode } from "react";
import { type BarItem, BarList } from "@/components/ui/bar-list";
import { PanelSection } from "@/components/ui/side-panel";
import type { SpanNode } from "@/lib/client/timeline/tree";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import { topOf } from "@/lib/display/rankings";
import { summaryOf, titleOf } from "@/lib/display/timeline/labels";
import type { Span } from "@/lib/model/span";

export const largestFirst = (items: BarItem[]) => items.toSorted((a, b) => (b.value ?? 0) - (a.value ?? 0));

interface Props {
  title: string;
  items: BarItem[];
  formatValue: (value: number | null) => ReactNode;
}

export function Ranking({ title, items, formatValue }: Props) {
  if (items.length === 0) return null;
  return (
    <PanelSection title={title}>
      <BarList label={title} items={largestFirst(items)} formatValue={formatValue} />
    </PanelSection>
  );
}

/** The few rows with the most of something. Each opens its panel. */
export function topRows(
  { tree, goTo }: Timeline,
  amountOf: (span: Span) => number | false | null | undefined,
  detailOf?: (node: SpanNode) => ReactNode,
): BarItem[] {
  return topOf(tree.nodes, ({ span }) => amountOf(span)).map(({ item: node, value }) => ({
    key: node.span.id,
    label: summaryOf(node.span) || titleOf(node.span),
    value,
    detail: detailOf?.(node),
    onSelect: () => goTo(node, true),
  }));
}
