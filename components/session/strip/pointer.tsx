import type { Axis } from "@/lib/client/timeline/axis";
import { formatClock, formatDuration } from "@/lib/display/format";
import { between, percent } from "../look";

interface Props {
  axis: Axis;
  /** The time of the row under the cursor. */
  cursorMs: number | undefined;
  /** Where the pointer is, and where a drag began. */
  at: number | null;
  from: number | null;
}

function timeUnder(axis: Axis, share: number): string {
  const timeMs = axis.timeAt(share);
  const pause = axis.pauses.find(([start, end]) => start < timeMs && timeMs < end);
  return pause ? `Idle for ${formatDuration(pause[1] - pause[0])}` : formatClock(timeMs);
}

/** What is drawn over the lanes. */
export function Pointer({ axis, cursorMs, at, from }: Props) {
  const cursor = cursorMs === undefined ? -1 : axis.shareAt(cursorMs);
  return (
    <div aria-hidden className="pointer-events-none absolute inset-x-0 top-6 bottom-4.5">
      {cursor >= 0 && cursor <= 1 && (
        <span className="absolute inset-y-0 w-px bg-accent" style={{ left: percent(cursor) }} />
      )}
      {at !== null && from !== null && (
        <span
          className="absolute inset-y-0 border-accent border-x bg-accent/15"
          style={between(Math.min(at, from), Math.max(at, from))}
        />
      )}
      {at !== null && (
        <span className="absolute inset-y-0 w-px bg-text/40" style={{ left: percent(at) }}>
          <span
            className="absolute top-full mt-0.5 whitespace-nowrap rounded-sm bg-text px-1.5 text-[0.6875rem] text-card tabular-nums leading-4"
            style={{ translate: percent(-at) }}
          >
            {timeUnder(axis, at)}
          </span>
        </span>
      )}
    </div>
  );
}
