import { ACTIVITIES } from "@/lib/client/timeline/activity";
import type { TimeRange } from "@/lib/client/timeline/axis";
import { timeSpent } from "@/lib/client/timeline/time-spent";
import { endOf, type SpanNode } from "@/lib/client/timeline/tree";
import { formatDuration } from "@/lib/display/format";
import type { Span } from "@/lib/model/span";
import { ACTIVITY_LOOKS, between, percent } from "../look";

/** Each turn has its own scale: on a whole session's, every call would be a hairline. */
export function scaleOf({ root }: SpanNode, zoom: TimeRange | null): TimeRange {
  const start = Math.max(root.span.startMs, zoom?.[0] ?? -Infinity);
  return [start, Math.max(start + 1, Math.min(root.endMs, zoom?.[1] ?? Infinity))];
}

function colorOf(span: Span): string {
  if (span.status === "failed" || span.status === "blocked") return `var(--color-${span.status})`;
  if (span.kind === "subagent") return "var(--color-series-4)";
  return ACTIVITY_LOOKS[span.kind === "tool" ? "tools" : "model"].color;
}

export function SpanBar({ node: { span, inferred }, scale: [start, end] }: { node: SpanNode; scale: TimeRange }) {
  const share = (timeMs: number) => (timeMs - start) / (end - start);
  const isRunning = span.status === "open" && span.kind !== "switch";
  const allowedMs = span.startMs + (span.waitMs ?? 0);
  const [fromMs, toMs] = inferred ?? [allowedMs, endOf(span)];
  return (
    <>
      {allowedMs > span.startMs && (
        <span
          className="absolute inset-y-2.5"
          style={{ ...between(share(span.startMs), share(allowedMs)), background: ACTIVITY_LOOKS.waiting.color }}
        />
      )}
      <span
        className={`absolute inset-y-1.75 min-w-0.75 rounded-xs ${isRunning ? "animate-pulse" : ""} ${span.background ? "opacity-50" : ""}`}
        style={{ ...between(share(fromMs), isRunning ? 1 : share(toMs)), background: colorOf(span) }}
      />
    </>
  );
}

/** Heads an unfolded turn, and gives the scale of its rows. */
export function Ruler({ node, scale: [start, end] }: { node: SpanNode; scale: TimeRange }) {
  if (end - start < 4) return null;
  return [0, 0.25, 0.5, 0.75].map((share) => {
    const offsetMs = start - node.span.startMs + share * (end - start);
    return (
      <span
        key={share}
        className="absolute inset-y-1.5 flex items-center border-border-strong border-l pl-1 text-[0.6875rem] text-muted tabular-nums @max-4xl/rows:even:hidden"
        style={{ left: percent(share) }}
      >
        {offsetMs === 0 ? "0" : formatDuration(offsetMs)}
      </span>
    );
  });
}

/** Stands for a folded turn: its length against the longest turn's, divided by where the time went. */
export function TurnBar({ node, longestMs }: { node: SpanNode; longestMs: number }) {
  const lengthMs = Math.max(1, node.endMs - node.span.startMs);
  const spent = timeSpent([node]);
  return (
    <span
      className="absolute inset-y-2.5 flex min-w-0.75 overflow-hidden rounded-xs bg-border"
      style={between(0, lengthMs / longestMs)}
      title={ACTIVITIES.filter((activity) => spent[activity] > 0)
        .map((activity) => `${ACTIVITY_LOOKS[activity].label}: ${formatDuration(spent[activity])}`)
        .join("\n")}
    >
      {ACTIVITIES.map((activity) => (
        <span
          key={activity}
          style={{ width: percent(spent[activity] / lengthMs), background: ACTIVITY_LOOKS[activity].color }}
        />
      ))}
    </span>
  );
}
