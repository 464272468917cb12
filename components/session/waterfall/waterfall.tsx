import { type KeyboardEvent, type MouseEvent, useMemo } from "react";
import type { Find } from "@/lib/client/timeline/use-find";
import { useRowList } from "@/lib/client/timeline/use-row-list";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import type { TimelineActions } from "@/lib/client/timeline/use-timeline-keys";
import { useHeldKeys } from "@/lib/client/use-held-keys";
import { NewRows } from "../new-rows";
import { CELLS, heightOf, rowElementId, TURN_PX, WaterfallRow } from "./waterfall-row";

const PAGE_ROWS = 15;

export interface RowsProps {
  timeline: Timeline;
  actions: TimelineActions;
  find: Find;
  cwd: string | null;
}

function ColumnHeads() {
  return (
    <div
      aria-hidden
      className="flex h-7 shrink-0 items-center overflow-hidden border-b text-muted text-xs [scrollbar-gutter:stable]"
    >
      <span className={CELLS.time}>Time</span>
      <span className="flex-1 pl-6">Turn</span>
      <span className={CELLS.bar} />
      <span className={CELLS.duration}>Took</span>
      <span className={CELLS.tokens}>Tokens</span>
      <span className={CELLS.cost}>Cost</span>
    </div>
  );
}

export function Waterfall({ timeline, actions, find, cwd }: RowsProps) {
  const { spans, tree, rows, loadingSession, cursor, params, goTo, setOpen } = timeline;
  const { scroller, list, onScroll, unseen, showLatest } = useRowList(timeline, heightOf, TURN_PX);
  const longestTurnMs = useMemo(
    () =>
      loadingSession ? null : tree.roots.reduce((most, { endMs, span }) => Math.max(most, endMs - span.startMs), 1),
    [tree, loadingSession],
  );

  const hasUsage = useMemo(
    () => (loadingSession ? [loadingSession] : spans).some(({ tokens, estimatedUsd }) => tokens || estimatedUsd),
    [spans, loadingSession],
  );

  function onClick({ target }: MouseEvent) {
    const element = target as HTMLElement;
    const node = tree.nodes[Number(element.closest<HTMLElement>("[data-order]")?.dataset.order)];
    const row = rows.find((one) => one.node === node);
    if (!row) return;
    const togglesOnly = element.closest("[data-fold]") !== null;
    // A click on a folded turn is a wish to see inside it.
    if (togglesOnly || (row.open === false && !row.node.parent)) {
      setOpen([row.node], !row.open);
      goTo(row.node);
    } else goTo(row.node, true);
  }

  const handlers = useHeldKeys(loadingSession !== undefined, {
    ArrowDown: () => actions.move(1),
    ArrowUp: () => actions.move(-1),
    PageDown: () => actions.move(PAGE_ROWS),
    PageUp: () => actions.move(-PAGE_ROWS),
    Home: () => actions.move(-Infinity),
    End: () => actions.move(Infinity),
    ArrowLeft: actions.fold,
    ArrowRight: actions.unfold,
    Enter: actions.openPanel,
    " ": actions.openPanel,
  });
  function onKeyDown(event: KeyboardEvent) {
    const handler = handlers[event.key];
    if (!handler || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    handler();
  }

  const items = list.getVirtualItems();
  const shared = { zoom: params.zoom, longestTurnMs, cwd, needle: find.needle };
  const topNode = rows[list.range?.startIndex ?? 0]?.node;
  const pinned = topNode?.parent ? rows.find(({ node }) => node === topNode.root) : undefined;
  const isCursorShown = items.some(({ index }) => rows[index]?.node === cursor);
  return (
    <div
      data-no-usage={hasUsage ? undefined : ""}
      className="group/list @container/rows absolute inset-0 flex flex-col"
    >
      <ColumnHeads />
      <div
        ref={scroller}
        role="tree"
        aria-label="Timeline"
        aria-busy={loadingSession !== undefined}
        aria-activedescendant={cursor && isCursorShown ? rowElementId(cursor) : undefined}
        tabIndex={0}
        className="group min-h-0 flex-1 overflow-y-auto rounded-b-md will-change-scroll -outline-offset-1 aria-[activedescendant]:outline-none [overflow-anchor:none] [scrollbar-gutter:stable]"
        onScroll={onScroll}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        <div className="sticky top-0 z-10">
          {pinned && <WaterfallRow row={pinned} topPx={0} isCursor={false} isMatch={false} isPinned {...shared} />}
        </div>
        <div className="relative" style={{ height: list.getTotalSize() }}>
          {items.map(({ key, index, start }) => {
            const row = rows[index];
            return (
              row && (
                <WaterfallRow
                  key={key}
                  row={row}
                  topPx={start}
                  isCursor={row.node === cursor}
                  isMatch={find.matched.has(row.node)}
                  {...shared}
                />
              )
            );
          })}
        </div>
      </div>
      <NewRows count={unseen} onClick={showLatest} />
    </div>
  );
}
