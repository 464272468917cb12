import { isFailedCall, isMessage, isPrompt, type Span, type SpanKind } from "@/lib/model/span";
import type { TimeRange } from "./axis";
import { isBlocked, isFailed, type SpanNode, type Tree } from "./tree";

const ofKind =
  (...kinds: SpanKind[]) =>
  (span: Span) =>
    kinds.includes(span.kind);

const isProblem = (span: Span): boolean => isBlocked(span) || isFailed(span);

export const ROW_FILTERS = {
  prompts: { label: "Prompts", test: isPrompt },
  responses: { label: "Responses", test: ofKind("response") },
  tools: { label: "Tool calls", test: ofKind("tool") },
  subagents: { label: "Subagents", test: ofKind("subagent") },
  cache: { label: "Switches, resumes, compactions", test: ofKind("switch", "resume", "compaction") },
  hooks: { label: "Hook runs", test: ofKind("hook") },
  events: { label: "Other events", test: ofKind("event") },
  blocks: { label: "Blocks", test: isBlocked },
  failedCalls: { label: "Failed calls", test: isFailedCall },
  failures: { label: "Failures", test: isFailed },
};
export type RowFilter = keyof typeof ROW_FILTERS;
export const ROW_FILTER_NAMES = Object.keys(ROW_FILTERS) as RowFilter[];

/** The nodes that pass the filters and touch the range, with the ancestors that lead to them. */
export function narrow(tree: Tree, filters: readonly RowFilter[], range: TimeRange | null): Set<SpanNode> | null {
  if (filters.length === 0 && !range) return null;
  const kept = new Set<SpanNode>();
  for (const node of tree.nodes) {
    if (range && (node.endMs < range[0] || node.span.startMs > range[1])) continue;
    if (filters.length > 0 && !filters.some((filter) => ROW_FILTERS[filter].test(node.span))) continue;
    for (let up: SpanNode | null = node; up && !kept.has(up); up = up.parent) kept.add(up);
  }
  return kept;
}

export interface Row {
  node: SpanNode;
  /** Null for a row with nothing to unfold. */
  open: boolean | null;
  /** From 1, among its siblings that are shown. */
  position: number;
  siblings: number;
}

export function visibleRows(tree: Tree, kept: Set<SpanNode> | null, isOpen: (node: SpanNode) => boolean): Row[] {
  const rows: Row[] = [];
  const shown = (nodes: SpanNode[]) => (kept ? nodes.filter((node) => kept.has(node)) : nodes);
  function add(nodes: SpanNode[]): void {
    for (const [index, node] of nodes.entries()) {
      const children = shown(node.children);
      const open = children.length === 0 ? null : isOpen(node);
      rows.push({ node, open, position: index + 1, siblings: nodes.length });
      if (open) add(children);
    }
  }
  add(shown(tree.roots));
  return rows;
}

/** A session of up to this many rows opens unfolded. */
const SHORT_SESSION_ROWS = 150;

/** Turns from this time on start unfolded: all of a short session, and the last turn of a long one. */
export function unfoldedFromMs(tree: Tree): number {
  if (tree.nodes.length <= SHORT_SESSION_ROWS) return -Infinity;
  return tree.roots.findLast((root) => root.children.length > 0)?.span.startMs ?? -Infinity;
}

/** The next of `candidates` after a node in reading order, or the one before it, going round at the ends. */
export function stepThrough(candidates: SpanNode[], from: SpanNode | null, direction: 1 | -1): SpanNode | undefined {
  if (direction === 1) return candidates.find((node) => node.order > (from?.order ?? -1)) ?? candidates[0];
  return candidates.findLast((node) => node.order < (from?.order ?? Infinity)) ?? candidates.at(-1);
}

/** The event that ends a turn carries its last reply. Without a transcript, that is the only trace of it. */
export const repeatsReply = ({ span, root }: SpanNode): boolean =>
  span.kind === "event" &&
  isMessage(span) &&
  root.children.some((row) => row.span.kind === "response" && row.span.summary);

/** What a reader of the conversation needs: what was said and done, and what got in the way. */
export function isConversation(node: SpanNode): boolean {
  const { span } = node;
  if (isProblem(span) || isPrompt(span)) return true;
  if (isMessage(span)) return span.summary !== undefined && !repeatsReply(node);
  return span.kind !== "event" && span.kind !== "hook";
}
