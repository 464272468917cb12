import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { Row } from "./rows";
import type { Timeline } from "./use-timeline";

/** Within this of the end, the reader is watching the session go on. */
const AT_END_PX = 8;

/** The server, which cannot measure the list, renders the rows that fill this and the overscan. */
const GUESSED_SIZE = { width: 0, height: 300 };

const STEP_ROWS = 4;

/** Rows come and go a few at a time, as a frame that changes the list at all has it laid out and painted again. */
function rangeInSteps(range: Range): number[] {
  const startIndex = range.startIndex - (range.startIndex % STEP_ROWS);
  const steps = Math.ceil((range.endIndex - range.startIndex) / STEP_ROWS) + 1;
  return defaultRangeExtractor({ ...range, startIndex, endIndex: startIndex + steps * STEP_ROWS - 1 });
}

interface ScrollPosition {
  /** The top row on screen, and how far the list is scrolled past its start. */
  anchor?: { id: string; offset: number };
  atEnd: boolean;
}

/**
 * A virtual list of rows that scrolls to the cursor. When spans arrive it follows them if the reader is at the end,
 * and otherwise keeps the rows on screen where they are and counts the arrivals.
 */
export function useRowList(timeline: Timeline, heightOf: (row: Row) => number, stickyPx = 0) {
  const { rows, spans, loadingSession, cursorTarget, selected } = timeline;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => heightOf(rows[index] as Row),
    getItemKey: useCallback((index: number) => rows[index]?.node.span.id ?? index, [rows]),
    initialRect: GUESSED_SIZE,
    overscan: 5,
    rangeExtractor: rangeInSteps,
    scrollPaddingStart: stickyPx,
    useFlushSync: false,
  });
  const indexOf = (id: string | undefined) => rows.findIndex(({ node }) => node.span.id === id);

  const scrollPosition = useRef<ScrollPosition>({ atEnd: false });
  const [unseen, setUnseen] = useState(0);
  function noteScrollPosition(): void {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    const top = list.getVirtualItemForOffset(scrollTop);
    const atEnd = scrollHeight - scrollTop - clientHeight <= AT_END_PX;
    scrollPosition.current = { anchor: top && { id: String(top.key), offset: scrollTop - top.start }, atEnd };
    if (atEnd) setUnseen(0);
  }

  const before = useRef({ spans: spans.length, loadingSession, rows, size: 0, following: false });
  useLayoutEffect(() => {
    // The rest of the first load is not news.
    const arrived = before.current.loadingSession ? 0 : spans.length - before.current.spans;
    const size = list.getTotalSize();
    const { anchor, atEnd } = scrollPosition.current;
    // A message that has arrived goes on growing as its text loads.
    const following = atEnd && !selected && (arrived > 0 || (before.current.following && rows === before.current.rows));
    if (scroller.current && following && size !== before.current.size) scroller.current.scrollTop = size;
    if (scroller.current && !following && arrived > 0) {
      const anchorStart = list.measurementsCache[indexOf(anchor?.id)]?.start;
      if (anchor && anchorStart !== undefined) scroller.current.scrollTop = anchorStart + anchor.offset;
      setUnseen((count) => count + arrived);
    }
    before.current = { spans: spans.length, loadingSession, rows, size, following };
    noteScrollPosition();
  });

  const scrollTo = useEffectEvent((id: string) => {
    const index = indexOf(id);
    const { startIndex = 0, endIndex = 0 } = list.range ?? {};
    if (index >= 0)
      list.scrollToIndex(index, { align: index < startIndex - 1 || index > endIndex + 1 ? "center" : "auto" });
  });
  useEffect(() => {
    if (!cursorTarget) return;
    scrollTo(cursorTarget.id);
    // After `j` or `b` from anywhere, the rows' own keys should act on the row too.
    if (document.activeElement === document.body) scroller.current?.focus({ preventScroll: true });
  }, [cursorTarget]);

  const showLatest = () => list.scrollToIndex(rows.length - 1, { align: "end" });
  return { scroller, list, onScroll: noteScrollPosition, unseen, showLatest };
}
