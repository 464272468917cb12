import type { SessionColumn } from "@/components/sessions/session-columns";
import { SessionTable } from "@/components/sessions/session-table";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { SkeletonRows } from "@/components/ui/skeleton";
import { ViewAll } from "@/components/ui/view-all";
import { useIsOnPlan } from "@/lib/client/limits/use-limits";
import { activeSessionsQuery } from "@/lib/client/overview-queries";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import type { SessionStatus } from "@/lib/model/session-status";

const COLUMNS: SessionColumn[] = [
  "status",
  "title",
  "project",
  "branch",
  "person",
  "models",
  "toolCalls",
  "blocks",
  "cost",
  "recent",
];

function useSessionsThatAre(status: SessionStatus) {
  const { params, hrefWith } = useFilters();
  const query = useApi("/api/v1/sessions", activeSessionsQuery(params, status));
  const href = hrefWith("/sessions", { status, range: null, from: null, to: null });
  const more = query.data?.nextCursor && <ViewAll key={status} href={href} things={status} named />;
  // By start, since an order by the last event would reshuffle with each one.
  return { query, more, rows: query.data?.items.toSorted((a, b) => b.startedAt.localeCompare(a.startedAt)) };
}

/** The sessions that need someone, and then those at work. */
export function ActiveSessions() {
  const isOnPlan = useIsOnPlan();
  const waiting = useSessionsThatAre("waiting");
  const working = useSessionsThatAre("working");
  // A session that changes status between the two answers is in both.
  const rows = waiting.rows &&
    working.rows && [...new Map([...waiting.rows, ...working.rows].map((row) => [row.id, row])).values()];
  const { query } = waiting.query.error ? waiting : working;
  return (
    <Card flush title="Active now" actions={[waiting.more, working.more]}>
      <QueryState
        query={{ ...query, data: rows }}
        skeleton={<SkeletonRows rows={1} />}
        empty={<p className="px-4 pb-3 text-muted">No session is working or waiting right now.</p>}
      >
        {(sessions) => <SessionTable label="Active now" rows={sessions} columns={COLUMNS} withoutCost={isOnPlan} />}
      </QueryState>
    </Card>
  );
}
