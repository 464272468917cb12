import clsx from "clsx";
import { LoadMore } from "@/components/table/load-more";
import { EmptyState } from "@/components/ui/empty-state";
import { Facts } from "@/components/ui/facts";
import { Link } from "@/components/ui/link";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { SidePanel } from "@/components/ui/side-panel";
import { Status } from "@/components/ui/status";
import { Tabs } from "@/components/ui/tabs";
import { useCallSort, useToolCalls, useToolView } from "@/lib/client/tools/use-tools";
import { useActivity } from "@/lib/client/use-activity";
import { useProjectName } from "@/lib/client/use-names";
import { formatCount, formatRunTime, optionsOf, plural } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { whereLabel } from "@/lib/display/sessions/title";
import type { ToolCall, ToolStats } from "@/lib/model/api/tools";
import { keyLabel } from "./tool-groups";

function CallRow({ call }: { call: ToolCall }) {
  const projectName = useProjectName();
  return (
    <li className="border-t">
      <Link
        href={sessionHref(call.sessionId, call.spanId)}
        className="flex items-start gap-2 px-4 py-2 -outline-offset-2 hover:bg-page"
      >
        <Status status={call.status} iconOnly />
        <span className="min-w-0 flex-1 text-xs *:block *:truncate">
          <span className="font-mono leading-5">{call.summary ?? call.name}</span>
          {call.message && <span>{call.message}</span>}
          <span className="text-muted">{whereLabel(call, projectName)}</span>
        </span>
        <span className="flex flex-col items-end text-muted text-xs tabular-nums">
          <span className={clsx("whitespace-nowrap leading-5", !call.upperBound && "text-text")}>
            {formatRunTime(call.durationMs, call.upperBound)}
          </span>
          <RelativeTime at={call.at} />
        </span>
      </Link>
    </li>
  );
}

const SORTS = optionsOf({ recent: "Newest", duration: "Slowest" });

function Times({ stats }: { stats: ToolStats }) {
  const { measured, p50Ms, p95Ms, upperBounds } = stats;
  const untimed = stats.calls - measured - (upperBounds?.calls ?? 0);
  const line = (calls: number, p50: number | null, p95: number | null, upperBound: boolean) =>
    `${plural(calls, "call")}, p50 ${formatRunTime(p50, upperBound)}, p95 ${formatRunTime(p95, upperBound)}`;
  return (
    <Facts
      of={{
        Measured: measured > 0 && line(measured, p50Ms, p95Ms, false),
        "Upper bound only": upperBounds && line(upperBounds.calls, upperBounds.p50Ms, upperBounds.p95Ms, true),
        "No time": untimed > 0 && plural(untimed, "call"),
      }}
    />
  );
}

export function CallsPanel({ toolKey, stats }: { toolKey: string; stats: ToolStats | undefined }) {
  const [{ outcome }, setView] = useToolView();
  const query = useToolCalls(toolKey);
  const sort = useCallSort();
  const { team } = useActivity();
  const tab = (label: string, count?: number) => (count === undefined ? label : `${label} ${formatCount(count)}`);
  return (
    <SidePanel
      title={keyLabel(toolKey)}
      subtitle={team ? "Calls in the sessions you may read" : "Calls"}
      onClose={() => setView({ key: null, outcome: null })}
    >
      {stats && <Times stats={stats} />}
      <div className="flex flex-wrap justify-between gap-2">
        <Tabs
          label="Outcome"
          variant="segmented"
          tabs={optionsOf({
            all: tab("All", stats?.calls),
            failed: tab("Failed", stats?.failed),
            blocked: tab("Blocked", stats?.blocked),
          })}
          value={outcome ?? "all"}
          onChange={(value) => setView({ outcome: value === "all" ? null : value })}
        />
        <Tabs label="Order" variant="segmented" tabs={SORTS} value={sort} onChange={(calls) => setView({ calls })} />
      </div>
      <div className="-mx-4">
        <QueryState query={query} empty={<EmptyState title={`No ${outcome ?? ""} calls to show`} />}>
          {(calls) => (
            <ul aria-label="Calls">
              {(sort === "recent" ? calls.toSorted((a, b) => b.at.localeCompare(a.at)) : calls).map((call) => (
                <CallRow key={`${call.sessionId} ${call.spanId}`} call={call} />
              ))}
            </ul>
          )}
        </QueryState>
        <LoadMore query={query} />
      </div>
    </SidePanel>
  );
}
