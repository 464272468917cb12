"use client";

import clsx from "clsx";
import { Lock, SearchX } from "lucide-react";
import { useMemo } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { LocalTime } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { Skeleton, SkeletonRows } from "@/components/ui/skeleton";
import { HttpError } from "@/lib/client/http";
import { useSpans } from "@/lib/client/timeline/use-spans";
import { useViewParams } from "@/lib/client/timeline/use-view-params";
import { useApi } from "@/lib/client/use-api";
import { useHydrated } from "@/lib/client/use-hydrated";
import { sessionTitle } from "@/lib/display/sessions/title";
import type { SessionDetail } from "@/lib/model/api/sessions";
import type { SessionPageData } from "@/lib/model/session-page-data";
import { SessionBody } from "./session-body";
import { SessionHeader } from "./session-header";

const answered = (error: Error | null, status: number) => error instanceof HttpError && error.status === status;

/** The server's HTML shows before it can answer a click, so the pointer says to wait. */
function UntilHydrated() {
  return !useHydrated() && <div aria-busy className="absolute inset-0 z-10 cursor-progress" />;
}

function Rows({
  id,
  session,
  query,
}: {
  id: string;
  session: SessionDetail | undefined;
  query: ReturnType<typeof useSpans>;
}) {
  if (answered(query.error, 403)) {
    return (
      <Card>
        <EmptyState icon={Lock} title="This session is private">
          You can see its figures. Its prompts, commands and output are for the person who ran it, reviewers and owners,
          unless it is shared with the team.
        </EmptyState>
      </Card>
    );
  }
  const skeleton = (
    <div className="flex flex-col gap-3">
      <Skeleton className="h-52" />
      <SkeletonRows rows={10} />
    </div>
  );
  return (
    <QueryState query={query} skeleton={skeleton} className="flex flex-1 flex-col gap-3">
      {({ spans, more, contentExpiredThrough }) => (
        <>
          {contentExpiredThrough && (
            <Notice>
              Prompts, commands and output up to <LocalTime at={contentExpiredThrough} /> have expired. Times, counts
              and costs are kept.
            </Notice>
          )}
          {spans.length > 0 ? (
            <SessionBody
              sessionId={id}
              spans={spans}
              loadingSession={more ? session : undefined}
              cwd={session?.cwd ?? null}
            />
          ) : (
            <Card>
              <EmptyState title="Nothing has happened in this session yet">
                Its prompts and tool calls will appear here as they arrive.
              </EmptyState>
            </Card>
          )}
        </>
      )}
    </QueryState>
  );
}

export function SessionPage({ id, initialJson }: { id: string; initialJson: string | undefined }) {
  const initial: SessionPageData | undefined = useMemo(() => initialJson && JSON.parse(initialJson), [initialJson]);
  const session = useApi("/api/v1/sessions/{id}", { id }, { keepPrevious: false, initial: initial?.session });
  const spans = useSpans(id, initial?.timeline);
  const [{ span, breakdown, timing }] = useViewParams();
  const title = <title>{`${session.data ? sessionTitle(session.data) : "Session"} · Hookscope`}</title>;

  if (answered(session.error, 404)) {
    return (
      <EmptyState
        icon={SearchX}
        title="There is no such session"
        action={<ButtonLink href="/sessions">All sessions</ButtonLink>}
      >
        {title}
        <h1 className="sr-only">Session not found</h1>
        It may have been deleted, or its events may not have arrived yet.
      </EmptyState>
    );
  }
  // Where there is room, the overview and rows make way for the panel. The header would wrap and push them down.
  const hasPanel = spans.data?.spans.some((one) => breakdown || timing || one.id === span);
  return (
    <div className="relative flex flex-1 flex-col gap-3 p-3 md:px-5 md:py-4">
      {title}
      <QueryState query={session} skeleton={<Skeleton className="h-28" />}>
        {(data) => <SessionHeader session={data} initial={initial} />}
      </QueryState>
      <div className={clsx("flex flex-1 flex-col", hasPanel && "min-[78rem]:mr-144")}>
        <Rows id={id} session={session.data} query={spans} />
      </div>
      <UntilHydrated />
    </div>
  );
}
