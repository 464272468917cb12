import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { memo } from "react";
import { LocalTime } from "@/components/ui/local-time";
import { modelColor } from "@/components/ui/model-chip";
import { Money } from "@/components/ui/money";
import type { TimeRange } from "@/lib/client/timeline/axis";
import type { Row } from "@/lib/client/timeline/rows";
import type { SpanNode } from "@/lib/client/timeline/tree";
import { formatClock, formatCount, formatDuration, formatModel, formatRunTime, plural } from "@/lib/display/format";
import { promptTokens } from "@/lib/model/usage";
import { SpanLabel } from "../span-label";
import { Ruler, SpanBar, scaleOf, TurnBar } from "./bars";

const INDENT_PX = 16;
export const TURN_PX = 30;
export const heightOf = ({ node }: Row): number => (node.span.kind === "prompt" ? TURN_PX : 24);
export const rowElementId = (node: SpanNode): string => `row-${node.order}`;

/** The columns, which drop out as the list narrows. */
export const CELLS = {
  time: "w-18 shrink-0 pl-3 @max-2xl/rows:hidden",
  bar: "relative mx-3 h-full w-[26%] shrink-0 @max-2xl/rows:mr-0 @max-2xl/rows:w-[20%] @max-lg/rows:hidden",
  duration: "w-15 shrink-0 text-right group-data-no-usage/list:mr-3",
  tokens: "w-15 shrink-0 text-right group-data-no-usage/list:hidden @max-4xl/rows:hidden",
  cost: "flex w-19 shrink-0 justify-end pr-3 group-data-no-usage/list:hidden @max-lg/rows:w-16 @max-lg/rows:pr-2",
};
const FIGURE = "whitespace-nowrap text-muted text-xs tabular-nums";

function Guides({ node }: { node: SpanNode }) {
  const { parallel, depth } = node;
  return (
    <span className="relative h-full shrink-0" style={{ width: Math.min(depth, 6) * INDENT_PX }}>
      {parallel && (
        <span
          className={clsx(
            "absolute -right-3 w-1.5 border-accent/60 border-l",
            parallel.index === 0 ? "top-1/2 rounded-tl-sm border-t" : "top-0",
            parallel.index === parallel.count - 1 ? "bottom-1/2 rounded-bl-sm border-b" : "bottom-0",
          )}
        />
      )}
    </span>
  );
}

function TurnFacts({ node }: { node: SpanNode }) {
  const model = node.span.model ?? node.children.findLast(({ span }) => span.contextTokens !== undefined)?.span.model;
  return (
    <span className={clsx(FIGURE, "ml-2 flex shrink-0 gap-2 @max-5xl/rows:hidden")}>
      {model && (
        <span className="max-w-32 truncate" style={{ color: modelColor(model) }}>
          {formatModel(model)}
        </span>
      )}
      <span className="w-13 text-right">{node.toolCalls > 0 && plural(node.toolCalls, "call")}</span>
    </span>
  );
}

function durationText({ span, inferred }: SpanNode): string {
  if (inferred) return `~${formatDuration(inferred[1] - inferred[0])}`;
  return span.durationMs === 0 ? "" : formatRunTime(span.durationMs, span.background && span.upperBound);
}

interface Props {
  row: Row;
  topPx: number;
  isCursor: boolean;
  isMatch: boolean;
  /** A copy of a turn's head that stays above its rows. */
  isPinned?: boolean;
  zoom: TimeRange | null;
  /** Null until all spans are there. */
  longestTurnMs: number | null;
  cwd: string | null;
  needle: string;
}

/** Clicks are handled by the list, which finds the row by `data-order`, so that scrolling renders only new rows. */
export const WaterfallRow = memo(function WaterfallRow(props: Props) {
  const { row, topPx, isCursor, isMatch, isPinned, zoom, longestTurnMs, cwd, needle } = props;
  const { node, open } = row;
  const { span } = node;
  const isTurn = span.kind === "prompt";
  const scale = scaleOf(node, zoom);
  const semantics = isPinned
    ? { "aria-hidden": true }
    : {
        id: rowElementId(node),
        role: "treeitem",
        "aria-level": node.depth + 1,
        "aria-posinset": row.position,
        "aria-setsize": row.siblings,
        "aria-expanded": open ?? undefined,
        "aria-selected": isCursor,
      };
  return (
    <div
      {...semantics}
      data-order={node.order}
      className={clsx(
        "absolute inset-x-0 flex cursor-pointer items-center contain-strict",
        isTurn && topPx > 0 && "border-t",
        isPinned && "border-b",
        isCursor &&
          "bg-[color-mix(in_srgb,var(--color-accent)_7%,var(--color-card))] shadow-[inset_2px_0_0_var(--color-accent)] outline-accent -outline-offset-1 group-focus-visible:outline-1",
        !isCursor && [
          isTurn && open ? "bg-page" : "bg-card",
          "hover:bg-subtle",
          isMatch && "shadow-[inset_2px_0_0_var(--color-series-2)]",
        ],
      )}
      style={{ top: topPx, height: heightOf(row) }}
    >
      <LocalTime at={span.startMs} format={formatClock} className={clsx(CELLS.time, FIGURE)} />
      <Guides node={node} />
      <span
        data-fold={open === null ? undefined : ""}
        className="flex h-full w-6 shrink-0 items-center justify-center text-muted hover:text-text"
      >
        {open !== null && <ChevronRight className={clsx("size-3.5", open && "rotate-90")} />}
      </span>
      <SpanLabel node={node} folded={open === false} cwd={cwd} needle={needle} />
      {isTurn && <TurnFacts node={node} />}
      <span aria-hidden className={CELLS.bar}>
        {isTurn && open && <Ruler node={node} scale={scale} />}
        {isTurn && open === false && longestTurnMs !== null && <TurnBar node={node} longestMs={longestTurnMs} />}
        {node.parent && <SpanBar node={node} scale={scale} />}
      </span>
      <span className={clsx(CELLS.duration, FIGURE)}>{durationText(node)}</span>
      <span className={clsx(CELLS.tokens, FIGURE)}>
        {span.tokens && formatCount(promptTokens(span.tokens) + span.tokens.output)}
      </span>
      <span className={clsx(CELLS.cost, "whitespace-nowrap text-xs", span.kind === "response" && "text-muted")}>
        {span.costUsd !== undefined ? (
          <Money usd={span.costUsd} />
        ) : (
          span.estimatedUsd != null && <Money usd={span.estimatedUsd} estimated />
        )}
      </span>
    </div>
  );
});
