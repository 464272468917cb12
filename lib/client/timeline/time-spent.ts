import { sumOf } from "@/lib/common/lists";
import { ACTIVITIES, type Activity, intervalsOf } from "./activity";
import { lengthOf, mergeRanges, type TimeRange } from "./axis";
import { endOf, type SpanNode } from "./tree";

/** Milliseconds. The activities and `other` add up to `total`, and the names of an activity to that activity. */
export interface TimeSpent extends Record<Activity | "other" | "total", number> {
  byName: Record<Activity, Map<string, number>>;
}

const perActivity = (): TimeSpent["byName"] => ({ model: new Map(), tools: new Map(), waiting: new Map() });

function add(amounts: Map<string, number>, name: string, amount: number): void {
  const sum = (amounts.get(name) ?? 0) + amount;
  if (sum === 0) amounts.delete(name);
  else amounts.set(name, sum);
}

const descendantsOf = (node: SpanNode): SpanNode[] =>
  node.children.flatMap((child) => [child, ...descendantsOf(child)]);

const edgesOf = ([start, end]: TimeRange) => [
  { at: start, step: 1 },
  { at: end, step: -1 },
];

/**
 * How the time of some turns or subagents divides. A moment counts once: as waiting before tools, and as tools before
 * the model. Calls or responses that overlap share it equally.
 */
export function timeSpent(heads: readonly SpanNode[]): TimeSpent {
  const covered = mergeRanges(heads.map(({ span }) => [span.startMs, endOf(span)]));
  const intervals = heads.flatMap(descendantsOf).flatMap(intervalsOf);
  const edges = [
    ...covered.flatMap(edgesOf).map((edge) => ({ ...edge, interval: undefined })),
    ...intervals.flatMap((interval) => edgesOf(interval.range).map((edge) => ({ ...edge, interval }))),
  ].sort((a, b) => a.at - b.at);

  const [running, byName] = [perActivity(), perActivity()];
  const spent = { model: 0, tools: 0, waiting: 0 };
  let [inside, reachedMs] = [0, 0];
  for (const { at, step, interval } of edges) {
    const activity = inside > 0 && at > reachedMs && ACTIVITIES.findLast((one) => running[one].size > 0);
    if (activity) {
      const counts = [...running[activity]];
      const shareMs = (at - reachedMs) / sumOf(counts, ([, count]) => count);
      for (const [name, count] of counts) add(byName[activity], name, count * shareMs);
      spent[activity] += at - reachedMs;
    }
    reachedMs = at;
    if (interval) add(running[interval.activity], interval.name, step);
    else inside += step;
  }
  const total = lengthOf(covered);
  return { ...spent, other: total - spent.model - spent.tools - spent.waiting, total, byName };
}
