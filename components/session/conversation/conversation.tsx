import clsx from "clsx";
import { ChevronDown, ChevronRight } from "lucide-react";
import type { KeyboardEvent } from "react";
import { IconButton } from "@/components/ui/button";
import type { Row } from "@/lib/client/timeline/rows";
import { ancestorsOf } from "@/lib/client/timeline/tree";
import { useBatches } from "@/lib/client/timeline/use-message";
import { useRowList } from "@/lib/client/timeline/use-row-list";
import { formatDuration } from "@/lib/display/format";
import { isMessage } from "@/lib/model/span";
import { NewRows } from "../new-rows";
import { SpanLabel } from "../span-label";
import type { RowsProps } from "../waterfall/waterfall";
import { Message } from "./message";

const guessHeight = ({ node }: Row) => (isMessage(node.span) ? 96 : 26);

function Step({ row: { node, open }, timeline, find, cwd }: RowsProps & { row: Row }) {
  const { span } = node;
  const folds = span.kind === "subagent" && open !== null;
  return (
    <div className="flex items-center">
      <button
        type="button"
        className="flex h-6.5 min-w-0 flex-1 items-center gap-2 rounded-sm px-3 text-left -outline-offset-2 hover:bg-subtle"
        onClick={() => timeline.goTo(node, true)}
      >
        <SpanLabel node={node} folded={folds && !open} cwd={cwd} needle={find.needle} />
        {!!span.durationMs && (
          <span className="text-muted text-xs tabular-nums">{formatDuration(span.durationMs)}</span>
        )}
      </button>
      {folds && (
        <IconButton
          size="sm"
          icon={open ? ChevronDown : ChevronRight}
          label="The subagent's work"
          aria-expanded={open}
          onClick={() => timeline.setOpen([node], !open)}
        />
      )}
    </div>
  );
}

/** The session for reading: what was said in full, and what was done on one line each. */
export default function Conversation(props: RowsProps) {
  const { sessionId, tree, rows, cursor, goTo } = props.timeline;
  const { scroller, list, onScroll, unseen, showLatest } = useRowList(props.timeline, guessHeight);
  const batches = useBatches(tree);
  // The arrows and Space scroll here, and the buttons inside have their own Enter.
  function onKeyDown({ key, target, currentTarget }: KeyboardEvent) {
    if (key === "Enter" && target === currentTarget) props.actions.openPanel();
  }
  return (
    <>
      <section
        ref={scroller}
        aria-label="Conversation"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
        tabIndex={0}
        className="absolute inset-0 overflow-y-auto rounded-b-md px-2 pb-4 -outline-offset-1 [overflow-anchor:none]"
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div className="relative mx-auto max-w-3xl" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ key, index, start }) => {
            const row = rows[index];
            const batch = row && batches.get(row.node.span.id);
            if (!row || !batch) return null;
            const { node } = row;
            const inSubagent = ancestorsOf(node).some(({ span }) => span.kind === "subagent");
            return (
              <div
                key={key}
                ref={list.measureElement}
                data-index={index}
                aria-current={node === cursor || undefined}
                className={clsx(
                  "absolute inset-x-0 border-l-2 pl-1",
                  inSubagent && "ml-4",
                  node === cursor
                    ? "border-accent"
                    : props.find.matched.has(node)
                      ? "border-series-2"
                      : !inSubagent && "border-transparent",
                )}
                style={{ top: start }}
              >
                {isMessage(node.span) ? (
                  <Message sessionId={sessionId} span={node.span} batch={batch} onOpen={() => goTo(node, true)} />
                ) : (
                  <Step row={row} {...props} />
                )}
              </div>
            );
          })}
        </div>
      </section>
      <NewRows count={unseen} onClick={showLatest} />
    </>
  );
}
