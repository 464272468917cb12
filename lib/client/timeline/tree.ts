import { groupBy } from "@/lib/common/lists";
import { isRewrite } from "@/lib/display/timeline/labels";
import { heldUntil, type Span } from "@/lib/model/span";

export interface SpanNode {
  span: Span;
  parent: SpanNode | null;
  children: SpanNode[];
  depth: number;
  /** The place in `Tree.nodes`. */
  order: number;
  /** The prompt that heads its turn, or itself outside any turn. */
  root: SpanNode;
  /** When the last work at or below it ended. */
  endMs: number;
  /** Counts over its descendants. */
  toolCalls: number;
  failures: number;
  blocks: number;
  rewrites: number;
  /** For a response that no source timed: from the end of the work before it to the first call that it asked for. */
  inferred?: readonly [startMs: number, endMs: number];
  /** Its place among calls that ran at the same time. */
  parallel?: { index: number; count: number };
}

export interface Tree {
  roots: SpanNode[];
  /** Every node, in reading order. */
  nodes: SpanNode[];
  byId: Map<string, SpanNode>;
}

export const endOf = (span: Span): number => span.startMs + (span.durationMs ?? 0);
export const isBlocked = (span: Span): boolean => span.status === "blocked";
export const isFailed = (span: Span): boolean => span.status === "failed";

/** What holds up the rows after it. A turn's own length covers the subagents that it leaves in the background. */
const isWork = ({ kind, background }: Span) => (kind === "tool" && !background) || kind === "subagent";

function markParallelCalls(siblings: SpanNode[]): void {
  const groups: SpanNode[][] = [];
  let reachedMs = -Infinity;
  for (const node of siblings.filter(({ span }) => span.kind === "tool" && !span.background)) {
    const { startMs } = node.span;
    // One response can ask for several calls that then run one after another, so only overlap counts.
    if (startMs < reachedMs) groups.at(-1)?.push(node);
    else groups.push([node]);
    reachedMs = Math.max(reachedMs, endOf(node.span));
  }
  for (const group of groups.filter(({ length }) => length > 1)) {
    for (const [index, node] of group.entries()) node.parallel = { index, count: group.length };
  }
}

/** A transcript says only when a response's first block was written. Without this, imported history has no model time. */
function inferResponseTimes({ span: head, children }: SpanNode): void {
  let reachedMs = head.startMs;
  const work = children.filter(
    ({ span }) =>
      ["tool", "compaction", "hook"].includes(span.kind) || span.thread === "main" || span.thread === "subagent",
  );
  for (const [index, node] of work.entries()) {
    const { span } = node;
    const next = work[index + 1]?.span;
    if (span.kind === "response" && span.durationMs === null) {
      node.inferred = [Math.min(reachedMs, span.startMs), next?.kind === "tool" ? next.startMs : span.startMs];
    }
    reachedMs = Math.max(reachedMs, heldUntil(span));
  }
}

function addUp(node: SpanNode): void {
  const { parent, span } = node;
  if (node.children.length > 0) {
    markParallelCalls(node.children);
    inferResponseTimes(node);
  }
  if (!parent) return;
  if (isWork(span)) parent.endMs = Math.max(parent.endMs, node.endMs);
  parent.toolCalls += node.toolCalls + Number(span.kind === "tool");
  parent.failures += node.failures + Number(isFailed(span));
  parent.blocks += node.blocks + Number(isBlocked(span));
  parent.rewrites += node.rewrites + Number(isRewrite(span));
}

/** A switch, resume, start or end that follows a turn's work stands between the turns, where folding cannot hide it. */
function followsTurn(span: Span, turn: Span): boolean {
  const isLandmark = span.kind === "switch" || span.kind === "resume" || /^Session(Start|End)$/.test(span.name);
  return isLandmark && span.startMs >= endOf(turn);
}

function parentIdOf(span: Span, spans: Map<string, Span>): string | undefined {
  if (span.parentId !== span.id && spans.has(span.parentId ?? "")) return span.parentId;
  const turn = spans.get(span.turnId ?? "");
  return turn && turn !== span && !followsTurn(span, turn) ? turn.id : undefined;
}

/** Nests spans under their parent, else their turn. No span is lost to a missing parent or a loop of parents. */
export function buildTree(spans: readonly Span[]): Tree {
  const sorted = spans.toSorted((a, b) => a.startMs - b.startMs);
  const byId = new Map(sorted.map((span) => [span.id, span]));
  const childrenOf = groupBy(sorted, (span) => parentIdOf(span, byId));

  const tree: Tree = { roots: [], nodes: [], byId: new Map() };
  function add(span: Span, parent: SpanNode | null): void {
    if (tree.byId.has(span.id)) return;
    const depth = parent ? parent.depth + 1 : 0;
    const node = {
      span,
      parent,
      depth,
      order: tree.nodes.length,
      children: [] as SpanNode[],
      endMs: endOf(span),
      toolCalls: 0,
      failures: 0,
      blocks: 0,
      rewrites: 0,
    } as SpanNode;
    node.root = parent?.root ?? node;
    (parent?.children ?? tree.roots).push(node);
    tree.nodes.push(node);
    tree.byId.set(span.id, node);
    for (const child of childrenOf.get(span.id) ?? []) add(child, node);
    addUp(node);
  }
  const outermost = sorted.filter((span) => parentIdOf(span, byId) === undefined);
  for (const span of [...outermost, ...sorted]) add(span, null);
  return tree;
}

export function ancestorsOf(node: SpanNode): SpanNode[] {
  return node.parent ? [...ancestorsOf(node.parent), node.parent] : [];
}
