import { SessionTable } from "@/components/sessions/session-table";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { ViewAll } from "@/components/ui/view-all";
import { useIsOnPlan } from "@/lib/client/limits/use-limits";
import { recentSessionsQuery } from "@/lib/client/overview-queries";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";

export function RecentSessions() {
  const { params, hrefWith } = useFilters();
  const query = useApi("/api/v1/sessions", recentSessionsQuery(params));
  const isOnPlan = useIsOnPlan();
  if (query.data?.items.length === 0) return null;
  return (
    <Card flush title="Recent sessions" actions={<ViewAll href={hrefWith("/sessions")} things="sessions" />}>
      <QueryState query={query}>
        {({ items }) => <SessionTable label="Recent sessions" rows={items} withoutCost={isOnPlan} />}
      </QueryState>
    </Card>
  );
}
