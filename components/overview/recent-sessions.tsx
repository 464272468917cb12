import { SessionTable } from "@/components/sessions/session-table";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { ViewAll } from "@/components/ui/view-all";
import { useIsOnPlan } from "@/lib/client/limits/use-limits";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { SESSION_STATUSES } from "@/lib/model/session-status";

const ROWS = 6;
/** The others are under "Active now". */
const AT_REST = SESSION_STATUSES.filter((status) => status !== "working" && status !== "waiting");

export function RecentSessions() {
  const { params, hrefWith } = useFilters();
  const query = useCursorList("/api/v1/sessions", { ...params, status: AT_REST, limit: ROWS });
  const isOnPlan = useIsOnPlan();
  if (query.data?.length === 0) return null;
  return (
    <Card flush title="Recent sessions" actions={<ViewAll href={hrefWith("/sessions")} things="sessions" />}>
      <QueryState query={query}>
        {(rows) => <SessionTable label="Recent sessions" rows={rows} withoutCost={isOnPlan} />}
      </QueryState>
    </Card>
  );
}
