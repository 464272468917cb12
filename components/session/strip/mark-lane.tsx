import { Ban, CircleX } from "lucide-react";
import { memo } from "react";
import { type Mark, type MarkKind, placeMarks } from "@/lib/client/timeline/marks";
import { formatClock } from "@/lib/display/format";
import { statusLabel, titleOf } from "@/lib/display/timeline/labels";
import { percent } from "../look";
import { KIND_ICONS } from "../span-icon";
import type { LaneProps } from "./lanes";

const MARK_PX = 24;
const MARK_LOOKS: Record<MarkKind, { icon: typeof Ban; color: string }> = {
  block: { icon: Ban, color: "text-blocked" },
  failure: { icon: CircleX, color: "text-failed" },
  switch: { icon: KIND_ICONS.switch, color: "text-accent" },
  resume: { icon: KIND_ICONS.resume, color: "text-accent" },
  compaction: { icon: KIND_ICONS.compaction, color: "text-accent" },
};

/** Out of the tab order, as there can be dozens; `b`, `f` and the rows reach the same places. */
export const MarkLane = memo(function MarkLane({ marks, axis, widthPx }: LaneProps & { marks: Mark[] }) {
  return placeMarks(marks, axis, MARK_PX / widthPx).map(({ kind, span, share, count }) => {
    const { icon: Icon, color } = MARK_LOOKS[kind];
    const what = [titleOf(span), statusLabel(span)?.toLowerCase() ?? (kind === "failure" && "failed")].filter(Boolean);
    const label = `${what.join(", ")} at ${formatClock(span.startMs)}${count > 1 ? `, and ${count - 1} more nearby` : ""}`;
    return (
      <button
        key={span.id}
        type="button"
        tabIndex={-1}
        data-span={span.id}
        aria-label={label}
        title={label}
        className={`absolute top-1/2 flex size-6 -translate-1/2 items-center justify-center rounded-sm hover:bg-subtle ${color}`}
        style={{ left: percent(share) }}
      >
        <Icon className="size-3.5" />
        {count > 1 && <span className="absolute top-0.5 right-0.5 size-1 rounded-full bg-current" />}
      </button>
    );
  });
});
