"use client";

import clsx from "clsx";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { Skeleton } from "@/components/ui/skeleton";
import { Stat, StatRow } from "@/components/ui/stat";
import { formatUsed, formatWhen } from "@/lib/client/limits/labels";
import { useLimits } from "@/lib/client/limits/use-limits";
import { LIMIT_HITS_QUERY } from "@/lib/client/overview-queries";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { useHydrated } from "@/lib/client/use-hydrated";
import { useNow } from "@/lib/client/use-now";
import { MINUTE_MS } from "@/lib/common/time";
import type { Limit, LimitHit } from "@/lib/model/api/limits";
import { LIMIT_WINDOWS, type LimitWindow, WINDOW_NAMES } from "@/lib/model/plan-limits";

const DEFINITION = "Claude Code's own percentage, from your status line. It counts your use on every machine and app.";

function Pace({ pace, nowMs }: { pace: NonNullable<Limit["pace"]>; nowMs: number }) {
  const { percentPerHour, since, reachesLimitAt } = pace;
  return (
    <span
      title={`${percentPerHour.toFixed(1)} points an hour, starting ${formatWhen(since, nowMs)}`}
      className={clsx("block", reachesLimitAt && "text-waiting")}
    >
      At this pace it {reachesLimitAt ? `is reached ${formatWhen(reachesLimitAt, nowMs)}` : "lasts until the reset"}.
    </span>
  );
}

function LimitStat({ window, limit, hit }: { window: LimitWindow; limit?: Limit; hit?: LimitHit }) {
  const nowMs = useNow();
  const { hrefWith } = useFilters();
  // The answer may be older than the reset.
  const open = limit?.usedPercent != null && Date.parse(limit.resetsAt) > nowMs ? limit : undefined;
  // A limit can be raised after a hit, which a later reading then shows.
  const isOverruled =
    hit && open && Date.parse(open.reportedAt) > Date.parse(hit.at) + MINUTE_MS && (open.usedPercent ?? 0) < 100;
  const standing = hit?.resetsAt && Date.parse(hit.resetsAt) > nowMs && !isOverruled ? hit : undefined;
  const resetsAt = standing?.resetsAt ?? open?.resetsAt;
  // The server may take another zone for the viewer's.
  const note = useHydrated() && (
    <>
      {resetsAt && `Resets ${formatWhen(resetsAt, nowMs)}. `}
      {!resetsAt && (limit ? `Unknown since it reset ${formatWhen(limit.resetsAt, nowMs)}.` : "Not reported yet.")}
      {(standing || open) && (
        <>
          {standing ? "Hit" : "Reported"} <RelativeTime at={standing?.at ?? open?.reportedAt} />.
        </>
      )}
      {open?.pace && !standing && <Pace pace={open.pace} nowMs={nowMs} />}
    </>
  );
  const unhit = <span className={clsx(!open && "text-muted")}>{formatUsed(open?.usedPercent)}</span>;
  return (
    <Stat
      label={WINDOW_NAMES[window]}
      definition={DEFINITION}
      value={standing ? <span className="text-failed">Reached</span> : unhit}
      note={note}
      href={hrefWith("/cost/limits", { window })}
    />
  );
}

/** Both of the viewer's windows as they stand now, whatever the filters. */
export function LimitStats() {
  const hits = useApi("/api/v1/limits/hits", LIMIT_HITS_QUERY).data?.items;
  return (
    <QueryState query={useLimits()} skeleton={<Skeleton className="h-23" />}>
      {({ items }) => (
        <StatRow>
          {LIMIT_WINDOWS.map((window) => (
            <LimitStat
              key={window}
              window={window}
              limit={items.find((limit) => limit.window === window)}
              hit={hits?.find((hit) => hit.window === window)}
            />
          ))}
        </StatRow>
      )}
    </QueryState>
  );
}
