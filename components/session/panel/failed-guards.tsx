import { Notice } from "@/components/ui/notice";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import type { SpanDetail } from "@/lib/model/api/timeline";

/** A call that a guard never checked looks like any other that succeeded. */
export function FailedGuards({ guards, timeline }: { guards: SpanDetail["failedGuards"]; timeline: Timeline }) {
  return guards.map(({ spanId, command, timedOut }) => (
    <Notice key={spanId} tone="waiting" title="A guard failed open">
      <button type="button" className="link text-left" onClick={() => timeline.goTo(timeline.tree.byId.get(spanId))}>
        {command ? <code className="font-mono text-xs">{command}</code> : "A hook"}
      </button>{" "}
      {timedOut ? "timed out" : "crashed"}, so it did not check this call.
    </Notice>
  ));
}
