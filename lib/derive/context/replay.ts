import { groupBy, sumOf } from "@/lib/common/lists";
import {
  type ContextChange,
  type ContextEntry,
  type ContextKind,
  type ContextStep,
  factorOf,
  type Thirds,
} from "@/lib/model/context";
import { apportion } from "./apportion";
import { isPrefix } from "./charges";

export interface CarriedItem extends ContextEntry {
  inherited: boolean;
  /** It was in the thread's last request. Otherwise `tokens` is its size when it left. */
  held: boolean;
  /** The indexes of the first and the last request that sent it. */
  from: number;
  to: number;
  /** Absent where none of those requests has a price. */
  nanos?: number;
}

export interface ReplayedThread {
  items: CarriedItem[];
  /** For each request, the tokens of each kind. They add up to its context. */
  sizes: Partial<Record<ContextKind, number>>[];
}

interface OpenItem extends CarriedItem {
  nanos: number;
  /** The running sum up to which it has been charged. */
  paidTo: number;
}

/** These come again and again from no row of the timeline, so one item stands for them all. */
const isRepeated = ({ kind }: CarriedItem): boolean =>
  kind === "reminder" || kind === "unrecorded" || isPrefix({ kind });

function joinRepeats(items: CarriedItem[]): CarriedItem[] {
  const repeats = groupBy(items, (item) => (isRepeated(item) ? `${item.kind} ${item.name}` : undefined));
  const sums = Array.from(repeats.values(), (own): CarriedItem => {
    const to = own.reduce((last, item) => Math.max(last, item.to), -1);
    const latest = own.filter((item) => item.to === to);
    return {
      ...own[0],
      held: latest.some(({ held }) => held),
      tokens: sumOf(latest, ({ tokens }) => tokens),
      measured: undefined,
      to,
      nanos: sumOf(own, ({ nanos }) => nanos),
    };
  });
  return [...sums, ...items.filter((item) => !isRepeated(item))];
}

/**
 * Each item's size and cost, from a thread's requests in order. The prefix and the conversation each have a running sum
 * of what one token has cost so far, so an item is touched only when it enters, changes or leaves.
 */
export function replayThread(steps: readonly ContextStep[]): ReplayedThread {
  const items: OpenItem[] = [];
  const sizes: ReplayedThread["sizes"] = [];
  const running = { prefix: 0, conversation: 0 };
  const pricedBefore = [0];
  let held: [number, OpenItem][] = [];
  let byKind = new Map<ContextKind, number>();

  const sumFor = (item: ContextEntry) => (isPrefix(item) ? running.prefix : running.conversation);
  const count = ({ kind, tokens }: ContextEntry) => byKind.set(kind, (byKind.get(kind) ?? 0) + tokens);

  function enter(entry: ContextEntry, from: number, inherited: boolean): OpenItem {
    const { kind, name, label, span, tokens, measured } = entry;
    const paidTo = sumFor(entry);
    const item = { kind, name, label, span, tokens, measured, inherited, held: true, from, to: from, nanos: 0, paidTo };
    held.push([items.push(item) - 1, item]);
    count(item);
    return item;
  }

  function settle(item: OpenItem, to: number): void {
    item.nanos += item.tokens * (sumFor(item) - item.paidTo);
    Object.assign(item, { paidTo: sumFor(item), to });
  }

  function apply(change: ContextChange, index: number): void {
    byKind = new Map();
    held = held.filter(([number, item]) => {
      const factor = factorOf(change, item.kind, number);
      if (factor !== 1) settle(item, index - 1);
      item.held = factor > 0;
      if (item.held && factor !== 1) Object.assign(item, { tokens: item.tokens * factor, measured: undefined });
      if (item.held) count(item);
      return item.held;
    });
  }

  for (const [index, step] of steps.entries()) {
    for (const entry of step.inherited ?? []) enter(entry, index, true);
    for (const change of step.changes ?? []) apply(change, index);
    const added = step.added.map((entry) => enter(entry, index, false));
    const fresh = added.filter((item) => !isPrefix(item));
    const prefixTokens = sumOf([...byKind], ([kind, tokens]) => (isPrefix({ kind }) ? tokens : 0));
    const freshTokens = sumOf(fresh, ({ tokens }) => tokens);
    const earlierTokens = sumOf([...byKind.values()], (tokens) => tokens) - prefixTokens - freshTokens;
    const [prefix, earlier, freshNanos]: Thirds<number> = step.nanos ?? [0, 0, 0];
    if (prefix > 0) running.prefix += prefix / prefixTokens;
    if (earlier > 0) running.conversation += earlier / earlierTokens;
    for (const item of fresh)
      Object.assign(item, { nanos: (freshNanos * item.tokens) / freshTokens, paidTo: sumFor(item) });
    pricedBefore.push((pricedBefore[index] ?? 0) + (step.nanos ? 1 : 0));
    const whole = apportion(step.tokens, [...byKind.values()]);
    sizes.push(Object.fromEntries(Array.from(byKind.keys(), (kind, place) => [kind, whole[place]])));
  }

  for (const [, item] of held) settle(item, steps.length - 1);
  // What a fork dropped before its first request was never in its context.
  const carried = joinRepeats(items.filter(({ from, to }) => to >= from));
  const last = carried.filter((item) => item.held);
  const weights = last.map(({ tokens }) => tokens);
  const whole = apportion(steps.at(-1)?.tokens ?? 0, weights);
  for (const [place, item] of last.entries()) item.tokens = whole[place] ?? 0;
  for (const item of carried) {
    item.tokens = Math.round(item.tokens);
    if (pricedBefore[item.to + 1] === pricedBefore[item.from]) item.nanos = undefined;
  }
  return { items: carried, sizes };
}
