import { ListFilter } from "lucide-react";
import dynamic from "next/dynamic";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { NeedleContext } from "@/components/ui/highlight";
import { Notice } from "@/components/ui/notice";
import { useFind } from "@/lib/client/timeline/use-find";
import { useTimeline } from "@/lib/client/timeline/use-timeline";
import { timelineActions, useTimelineKeys } from "@/lib/client/timeline/use-timeline-keys";
import type { Session } from "@/lib/model/api/sessions";
import type { Span } from "@/lib/model/span";
import { Strip } from "./strip/strip";
import { Toolbar } from "./toolbar";
import { Waterfall } from "./waterfall/waterfall";

// These two bring the Markdown parser, which the first paint does without.
const SpanPanel = dynamic(() => import("./panel/span-panel"), { ssr: false });
const Conversation = dynamic(() => import("./conversation/conversation"), { ssr: false });
const ChangesView = dynamic(() => import("./changes/changes-view"), { ssr: false });
const ContextView = dynamic(() => import("./context/context-view"), { ssr: false });
const CostBreakdown = dynamic(() => import("./cost-breakdown"), { ssr: false });
const TimeBreakdown = dynamic(() => import("./time-breakdown"), { ssr: false });

interface Props {
  sessionId: string;
  spans: Span[];
  /** The session, while `spans` are only its first ones. */
  loadingSession: Session | undefined;
  cwd: string | null;
}

export function SessionBody({ sessionId, spans, loadingSession, cwd }: Props) {
  const timeline = useTimeline(sessionId, spans, loadingSession);
  const find = useFind(timeline);
  const actions = timelineActions(timeline);
  useTimelineKeys(timeline, actions, find);
  const { rows, selected, params, setParams } = timeline;
  const shared = { timeline, actions, find, cwd };
  const Rows = params.view === "timeline" ? Waterfall : Conversation;
  const isNarrowed = params.show.length > 0 || params.zoom !== null;
  return (
    <>
      {params.span !== null && !selected && !loadingSession && (
        <Notice
          action={
            <Button size="sm" onClick={() => setParams({ span: null })}>
              Dismiss
            </Button>
          }
        >
          The row that this link points to is not in the session.
        </Notice>
      )}
      <Strip timeline={timeline} />
      <div className="flex flex-1 flex-col rounded-md border bg-card">
        <Toolbar {...shared} />
        <div className="relative min-h-[75dvh] flex-1 md:min-h-72">
          {params.view === "changes" ? (
            <ChangesView sessionId={sessionId} />
          ) : params.view === "context" ? (
            <ContextView timeline={timeline} />
          ) : rows.length > 0 ? (
            <Rows {...shared} />
          ) : (
            <EmptyState
              icon={ListFilter}
              title="No rows to show"
              action={
                isNarrowed && <Button onClick={() => setParams({ show: null, zoom: null })}>Clear filters</Button>
              }
            />
          )}
        </div>
      </div>
      {selected && (
        <NeedleContext value={find.needle}>
          <SpanPanel node={selected} timeline={timeline} />
        </NeedleContext>
      )}
      {!selected && !loadingSession && params.breakdown && <CostBreakdown timeline={timeline} />}
      {!selected && !loadingSession && !params.breakdown && params.timing && <TimeBreakdown timeline={timeline} />}
    </>
  );
}
