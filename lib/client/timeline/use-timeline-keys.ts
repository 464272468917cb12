import { useHeldKeys } from "../use-held-keys";
import { useHotkeys } from "../use-hotkeys";
import { moveZoom } from "./axis";
import { stepThrough } from "./rows";
import { isBlocked, isFailed } from "./tree";
import type { Find } from "./use-find";
import type { Timeline } from "./use-timeline";

/** What the keys and the toolbar's buttons do. */
export function timelineActions({ tree, rows, axis, cursor, params, setParams, setOpen, goTo }: Timeline) {
  const index = () => rows.findIndex((row) => row.node === cursor);
  const jump = (test: typeof isBlocked, direction: 1 | -1, openPanel?: boolean) =>
    goTo(
      stepThrough(
        tree.nodes.filter(({ span }) => test(span)),
        cursor,
        direction,
      ),
      openPanel,
    );
  return {
    move(by: number) {
      // A cursor inside a folded turn goes on from that turn.
      const from = cursor ? rows.findLastIndex(({ node }) => node.order <= cursor.order) : -1;
      goTo(rows[Math.min(Math.max(from + by, 0), rows.length - 1)]?.node);
    },
    fold: () => (cursor && rows[index()]?.open ? setOpen([cursor], false) : goTo(cursor?.parent ?? undefined)),
    unfold() {
      const open = rows[index()]?.open;
      if (open) goTo(rows[index() + 1]?.node);
      else if (cursor && open === false) setOpen([cursor], true);
    },
    openPanel: () => goTo(cursor ?? undefined, true),
    setAllOpen: (open: boolean) => setOpen(tree.roots, open),
    jumpToTurn: (direction: 1 | -1) => jump((span) => span.kind === "prompt", direction),
    jumpToBlock: (direction: 1 | -1) => jump(isBlocked, direction, true),
    jumpToFailure: (direction: 1 | -1) => jump(isFailed, direction, true),
    zoom: (scale: number) =>
      setParams({
        zoom: moveZoom(axis, params.zoom, scale, 0, scale < 1 && index() >= 0 ? cursor?.span.startMs : undefined),
      }),
    slide: (by: number) => setParams({ zoom: moveZoom(axis, params.zoom, 1, by) }),
  };
}

export type TimelineActions = ReturnType<typeof timelineActions>;

/** The keys that work anywhere on the page. Arrows and Enter belong to the rows, and work while those have the focus. */
export function useTimelineKeys(
  { loadingSession, params, setParams }: Timeline,
  actions: TimelineActions,
  find: Find,
): void {
  /** A button that was clicked earlier would keep the Enter that is meant for the row. */
  const toRow = (go: () => void) => () => {
    const focused = document.activeElement;
    if (params.span === null && focused instanceof HTMLButtonElement) focused.blur();
    go();
  };
  const keys = useHeldKeys(loadingSession !== undefined, {
    // The panel closes on Esc too, but only once its code has loaded.
    Escape: params.span === null ? undefined : () => setParams({ span: null }),
    j: toRow(() => actions.move(1)),
    k: toRow(() => actions.move(-1)),
    t: toRow(() => actions.jumpToTurn(1)),
    T: toRow(() => actions.jumpToTurn(-1)),
    b: () => actions.jumpToBlock(1),
    B: () => actions.jumpToBlock(-1),
    f: () => actions.jumpToFailure(1),
    F: () => actions.jumpToFailure(-1),
    n: toRow(() => find.step(1)),
    N: toRow(() => find.step(-1)),
    "[": () => actions.setAllOpen(false),
    "]": () => actions.setAllOpen(true),
    "+": () => actions.zoom(0.5),
    "=": () => actions.zoom(0.5),
    "-": () => actions.zoom(2),
    "0": () => setParams({ zoom: null }),
    h: () => actions.slide(-0.5),
    l: () => actions.slide(0.5),
    v: () => setParams({ view: params.view === "timeline" ? "conversation" : "timeline" }),
  });
  useHotkeys(keys);
}
