"use client";

import Link from "next/link";
import { LoadMore } from "@/components/table/load-more";
import { Badge } from "@/components/ui/badge";
import { BarList } from "@/components/ui/bar-list";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { formatMoment, formatUsed, limitName } from "@/lib/client/limits/labels";
import { POLLED } from "@/lib/client/limits/use-limits";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { plural } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import type { LimitWindow } from "@/lib/model/plan-limits";

const ROWS = 10;

export function PastWindowsCard({ window, shown }: { window: LimitWindow; shown: string | undefined }) {
  const { hrefWith } = useFilters();
  const query = useCursorList("/api/v1/limits/history", { window, limit: ROWS }, POLLED);
  return (
    <Card
      flush
      title="History"
      description="The highest percentage reported in each window. Choose one to see it above."
    >
      <QueryState query={query} empty={<EmptyState title="No windows yet" />} className="px-4 pb-4">
        {(windows) => (
          <BarList
            label="Windows"
            formatValue={formatUsed}
            items={windows.map(({ resetsAt, peakPercent, wasHit }) => ({
              key: resetsAt,
              label: (
                <span className={resetsAt === shown ? "font-semibold" : undefined}>Until {formatMoment(resetsAt)}</span>
              ),
              value: peakPercent,
              detail: wasHit && <Badge tone="failed">Hit</Badge>,
              href: hrefWith("/cost/limits", { window, resetsAt }),
            }))}
          />
        )}
      </QueryState>
      <LoadMore query={query} />
    </Card>
  );
}

export function HitsCard() {
  const query = useCursorList("/api/v1/limits/hits", { limit: ROWS });
  return (
    <Card flush title="Limit hits" description="From your transcripts, so these need no status line.">
      <QueryState query={query} empty={<EmptyState title="No request was refused at a limit" />}>
        {(hits) => (
          <ul aria-label="Limit hits">
            {hits.map(({ window, at, resetsAt, sessionId, refusedRequests }) => (
              <li key={`${window} ${at}`} className="border-t px-4 py-2">
                <Link
                  href={sessionHref(sessionId)}
                  prefetch={false}
                  className="wrap-anywhere font-medium hover:underline"
                >
                  {limitName(window)}, {formatMoment(at)}
                </Link>
                <p className="text-muted">
                  {plural(refusedRequests, "request")} refused{resetsAt && `, until ${formatMoment(resetsAt)}`}
                </p>
              </li>
            ))}
          </ul>
        )}
      </QueryState>
      <LoadMore query={query} />
    </Card>
  );
}
