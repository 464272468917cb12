import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { Session } from "@/lib/model/api/sessions";
import type { Span } from "@/lib/model/span";
import { buildAxis } from "./axis";
import { isConversation, narrow, unfoldedFromMs, visibleRows } from "./rows";
import { ancestorsOf, buildTree, type SpanNode } from "./tree";
import { useViewParams } from "./use-view-params";

/** The reader's folding: the turns from a time on are unfolded, but for those they have changed. */
interface Folding {
  /** Null until all spans are there. */
  fromMs: number | null;
  chosen: ReadonlyMap<string, boolean>;
}

/**
 * Everything that the strip, toolbar, rows and panel of one session share. While `spans` are only the first ones,
 * `loadingSession` has the figures of the whole session, by which the page is laid out as it will stay.
 */
export function useTimeline(sessionId: string, spans: Span[], loadingSession: Session | undefined) {
  const [params, setParams] = useViewParams();
  const { view, show, zoom } = params;
  const tree = useMemo(() => buildTree(spans), [spans]);
  const axis = useMemo(() => buildAxis(spans), [spans]);
  // Fixed at the first load, so that a new turn never folds the one being read.
  const [folding, setFolding] = useState<Folding>(() => ({
    fromMs: loadingSession ? null : unfoldedFromMs(tree),
    chosen: new Map(),
  }));
  if (!loadingSession && folding.fromMs === null) setFolding({ ...folding, fromMs: unfoldedFromMs(tree) });
  // A new object for each move, so that going to the same row again scrolls to it again.
  const [cursorTarget, setCursorTarget] = useState<{ id: string } | null>(null);

  const kept = useMemo(() => narrow(tree, show, zoom), [tree, show, zoom]);
  const rows = useMemo(() => {
    const startsOpen = ({ span, parent }: SpanNode) => {
      if (view === "conversation") return span.kind !== "subagent";
      return kept !== null || parent !== null || span.startMs >= (folding.fromMs ?? Infinity);
    };
    const all = visibleRows(tree, kept, (node) => folding.chosen.get(`${view}:${node.span.id}`) ?? startsOpen(node));
    return view === "conversation"
      ? all.filter(({ node }) => isConversation(node) || node.span.id === cursorTarget?.id)
      : all;
  }, [tree, kept, folding, view, cursorTarget?.id]);

  function setOpen(nodes: SpanNode[], open: boolean): void {
    const changes = nodes.map(({ span }) => [`${view}:${span.id}`, open] as const);
    setFolding((now) => ({ ...now, chosen: new Map([...now.chosen, ...changes]) }));
  }

  /** Puts the cursor on a row, undoing whatever hides it. An open panel goes along. */
  function goTo(node: SpanNode | undefined, openPanel = params.span !== null): void {
    if (!node) return;
    const { id } = node.span;
    if (!rows.some((row) => row.node === node)) setOpen(ancestorsOf(node), true);
    if (kept && !kept.has(node))
      setParams(narrow(tree, show, null)?.has(node) === false ? { show: null, zoom: null } : { zoom: null });
    setCursorTarget({ id });
    if (openPanel && params.span !== id)
      setParams({ span: id }, { history: params.span === null ? "push" : "replace" });
  }

  const selected = tree.byId.get(params.span ?? "") ?? null;
  const cursor = tree.byId.get(cursorTarget?.id ?? "") ?? null;
  // A link, Back or a change of view names a row that the reader has yet to see.
  const showRow = useEffectEvent((_selectedId: string | undefined, _view: string) =>
    goTo(selected ?? cursor ?? undefined),
  );
  useEffect(() => showRow(selected?.span.id, view), [selected?.span.id, view]);

  return {
    sessionId,
    spans,
    loadingSession,
    tree,
    axis,
    rows,
    params,
    setParams,
    cursorTarget,
    cursor,
    selected,
    setOpen,
    goTo,
  };
}

export type Timeline = ReturnType<typeof useTimeline>;
