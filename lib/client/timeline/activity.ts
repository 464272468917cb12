import { groupBy } from "@/lib/common/lists";
import { heldUntil, type Span } from "@/lib/model/span";
import { mergeRanges, type TimeRange } from "./axis";
import { endOf, type SpanNode } from "./tree";

export const ACTIVITIES = ["model", "tools", "waiting"] as const;
export type Activity = (typeof ACTIVITIES)[number];

export interface ActivityInterval {
  activity: Activity;
  /** The model or the tool. */
  name: string;
  range: TimeRange;
}

/** A call that runs a subagent counts as the subagent's rows. A command in the background holds nothing up. */
export function intervalsOf({ span, children, inferred }: SpanNode): ActivityInterval[] {
  const { kind, name, startMs, waitMs = 0 } = span;
  if (kind === "response")
    return [{ activity: "model", name: span.model ?? "unknown", range: inferred ?? [startMs, endOf(span)] }];
  if (kind !== "tool") return [];
  const allowedMs = startMs + waitMs;
  const intervals: ActivityInterval[] = waitMs > 0 ? [{ activity: "waiting", name, range: [startMs, allowedMs] }] : [];
  if (children.some((child) => child.span.kind === "subagent")) return intervals;
  return [...intervals, { activity: "tools", name, range: [allowedMs, Math.max(allowedMs, heldUntil(span))] }];
}

/** When each activity went on, with overlaps merged. */
export function activityRanges(nodes: readonly SpanNode[]): Record<Activity, TimeRange[]> {
  const byActivity = groupBy(nodes.flatMap(intervalsOf), ({ activity }) => activity);
  const rangesOf = (activity: Activity) => mergeRanges(byActivity.get(activity)?.map(({ range }) => range) ?? []);
  return { model: rangesOf("model"), tools: rangesOf("tools"), waiting: rangesOf("waiting") };
}

export interface ModelPeriod {
  model: string;
  startMs: number;
}

/** The main thread's model over time. Subagents and side requests on another model are no change. */
export function modelPeriods(spans: readonly Span[]): ModelPeriod[] {
  const intervals: ModelPeriod[] = [];
  for (const span of spans) {
    const isReply = span.kind === "response" && (span.thread ?? "main") === "main";
    const isSwitch = span.kind === "switch" && span.status === "ok";
    const isStart = (span.kind === "event" || span.kind === "resume") && !span.parentId;
    if (!span.model || !(isReply || isSwitch || isStart) || span.model === intervals.at(-1)?.model) continue;
    intervals.push({ model: span.model, startMs: span.startMs });
  }
  return intervals;
}

export interface UsagePoint {
  atMs: number;
  contextTokens: number | null;
  /** Of all requests so far that have a price. */
  costUsd: number | null;
}

/** One point for each request, at its start, so that a step stands beside the switch or resume that caused it. */
export function usageSeries(spans: readonly Span[]): UsagePoint[] {
  let contextTokens: number | null = null;
  let costUsd: number | null = null;
  return spans
    .filter((span) => span.kind === "response" && span.tokens)
    .map((span) => {
      contextTokens = span.contextTokens ?? contextTokens;
      if (typeof span.costUsd === "number") costUsd = (costUsd ?? 0) + span.costUsd;
      return { atMs: span.startMs, contextTokens, costUsd };
    });
}
