"use client";

import dynamic from "next/dynamic";
import { NoMatches } from "@/components/filters/no-matches";
import { HeldRows } from "@/components/table/held-rows";
import { LoadMore } from "@/components/table/load-more";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useSessionList, useSessionSearch, useSessionView } from "@/lib/client/sessions/use-session-list";
import type { SessionSort } from "@/lib/model/session-status";
import { SessionFilters } from "./session-filters";
import { SessionTable } from "./session-table";

const MatchList = dynamic(() => import("@/components/search/match-list"));

function Sessions() {
  const { query, params } = useSessionList();
  const [{ status, has, gap, file, sort, order }, setView] = useSessionView();
  const clear =
    status || gap || file || has.length > 0
      ? () => setView({ status: null, has: null, gap: null, file: null })
      : undefined;
  const empty = (
    <NoMatches things="sessions" onClear={clear}>
      The Overview page shows how to connect Claude Code.
    </NoMatches>
  );
  return (
    <>
      <QueryState query={query} skeleton={<SkeletonRows rows={12} />} empty={empty}>
        {(sessions) => (
          <HeldRows rows={sessions} view={query.isPlaceholderData ? null : JSON.stringify(params)}>
            {(rows) => (
              <SessionTable
                hotkeys
                label="Sessions"
                rows={rows}
                sort={{ key: sort, order }}
                onSort={(next) => setView({ sort: next.key as SessionSort, order: next.order })}
              />
            )}
          </HeldRows>
        )}
      </QueryState>
      <LoadMore query={query} />
    </>
  );
}

export function SessionList() {
  const [q, setQ] = useSessionSearch();
  const text = q?.trim();
  return (
    <>
      <SessionFilters />
      <Card flush>{text ? <MatchList text={text} onClear={() => setQ(null)} /> : <Sessions />}</Card>
    </>
  );
}
