import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { CopyLinkButton } from "@/components/accounts/share-button";
import { useNeedle } from "@/components/ui/highlight";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { SidePanel } from "@/components/ui/side-panel";
import { getJson } from "@/lib/client/http";
import type { SpanNode } from "@/lib/client/timeline/tree";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import { formatDateTime, formatRunTime } from "@/lib/display/format";
import { titleOf } from "@/lib/display/timeline/labels";
import type { SpanDetail } from "@/lib/model/api/timeline";
import { Carried } from "../context/carried";
import { Disclosure } from "../disclosure";
import { SpanIcon } from "../span-icon";
import { StatusBadge } from "../span-label";
import { RawRecords } from "./raw-records";
import { SectionView } from "./section-view";
import { SpanFacts } from "./span-facts";
import { UsageTable } from "./usage-table";

/** A call that a guard never checked looks like any other that succeeded. */
function FailedGuards({ guards, timeline }: { guards: SpanDetail["failedGuards"]; timeline: Timeline }) {
  return guards.map(({ spanId, command, timedOut }) => (
    <Notice key={spanId} tone="waiting" title="A guard failed open">
      <button type="button" className="link text-left" onClick={() => timeline.goTo(timeline.tree.byId.get(spanId))}>
        {command ? <code className="font-mono text-xs">{command}</code> : "A hook"}
      </button>{" "}
      {timedOut ? "timed out" : "crashed"}, so it did not check this call.
    </Notice>
  ));
}

/** Scrolls to the first match of Find's text, also within a long output. A table of options comes last, as in search. */
function Sections({ sections }: Pick<SpanDetail, "sections">) {
  const needle = useNeedle();
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const marks = needle ? [...(list.current?.querySelectorAll("mark") ?? [])] : [];
    (marks.find((mark) => !mark.closest("dl")) ?? marks[0])?.scrollIntoView({ block: "center" });
  }, [needle]);
  return (
    <div ref={list} className="contents">
      {sections.map((section) => (
        <SectionView key={`${section.type}:${section.title}`} section={section} />
      ))}
    </div>
  );
}
const ENTERS_CONTEXT = ["tool", "prompt", "queued", "response"];

const PATH = "/api/v1/sessions/{id}/spans/{spanId}";

interface Props {
  node: SpanNode;
  timeline: Timeline;
}

function Detail({ node, timeline }: Props) {
  const { span } = node;
  const input = { id: timeline.sessionId, spanId: span.id, at: span.startMs };
  // The span is in the key, so a live session fetches a large output again only when its own row changes.
  // A switch stays as it is when a later request settles it.
  const query = useQuery({
    queryKey: [PATH, input, span],
    queryFn: ({ signal }) => getJson(PATH, input, signal),
    placeholderData: (previous) => previous,
    meta: { live: span.kind === "switch" || span.kind === "resume" },
    gcTime: 30_000,
  });
  return (
    <>
      <SpanFacts node={node} timeline={timeline} detail={query.data} />
      {ENTERS_CONTEXT.includes(span.kind) && <Carried sessionId={timeline.sessionId} spanId={span.id} />}
      <QueryState query={query} className="flex flex-col gap-4">
        {({ sections, usage, recordCount, contentExpired, failedGuards }) => (
          <>
            <FailedGuards guards={failedGuards} timeline={timeline} />
            {contentExpired && <Notice>This row's content has expired. Its times and figures are kept.</Notice>}
            {!contentExpired && sections.length === 0 && (span.kind === "tool" || span.kind === "prompt") && (
              <p className="text-muted">
                No {span.kind === "tool" ? "input or output" : "text"} was recorded for this row.
              </p>
            )}
            <Sections sections={sections} />
            {usage.map((one) => (
              <UsageTable key={JSON.stringify(one)} usage={one} />
            ))}
            {recordCount > 0 && (
              <div className="border-t pt-2">
                <Disclosure label={`Raw records (${recordCount})`}>
                  <RawRecords {...input} count={recordCount} />
                </Disclosure>
              </div>
            )}
          </>
        )}
      </QueryState>
    </>
  );
}

/** Beside the rows, j and k go on moving through them. Where the panel covers them, the focus must come along. */
const coversRows = () => !window.matchMedia("(min-width: 48rem)").matches;

export default function SpanPanel({ node, timeline }: Props) {
  const { sessionId, setParams } = timeline;
  const { span } = node;
  return (
    <SidePanel
      keepFocus={!coversRows()}
      title={
        <span className="flex items-center gap-2">
          <SpanIcon span={span} className="size-4" />
          {span.kind === "response" ? span.name : titleOf(span)}
        </span>
      }
      subtitle={
        <span className="flex min-h-5 flex-wrap items-center gap-x-3 tabular-nums">
          <span>{formatDateTime(span.startMs)}</span>
          {!!span.durationMs && <span>Took {formatRunTime(span.durationMs, span.background && span.upperBound)}</span>}
          <StatusBadge span={span} />
        </span>
      }
      actions={<CopyLinkButton sessionId={sessionId} spanId={span.id} />}
      onClose={() => setParams({ span: null })}
    >
      <Detail key={span.id} node={node} timeline={timeline} />
    </SidePanel>
  );
}
