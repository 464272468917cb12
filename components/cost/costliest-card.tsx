"use client";

import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { ViewAll } from "@/components/ui/view-all";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { SwitchTable } from "./switch-table";

export function CostliestCard({ kind }: { kind: "switch" | "resume" }) {
  const { params, hrefWith } = useFilters();
  const things = kind === "switch" ? "switches" : "resumes";
  const query = useCursorList("/api/v1/switches", {
    ...params,
    kind,
    only: "applied",
    sort: "cost",
    limit: 5,
  });
  const title = `Costliest ${things}`;
  return (
    <Card flush title={title} actions={<ViewAll href={hrefWith("/cost/switches", { kind })} things={things} />}>
      <QueryState query={query} empty={<EmptyState title={`No ${things}`} />}>
        {(rows) => <SwitchTable label={title} rows={rows.filter(({ counted }) => counted)} />}
      </QueryState>
    </Card>
  );
}
