import clsx from "clsx";
import { ArrowRightLeft, GitFork, Lock, type LucideIcon, RotateCw } from "lucide-react";
import { FilterValue } from "@/components/filters/filter-value";
import type { Column } from "@/components/table/column";
import { Count } from "@/components/ui/count";
import { Money } from "@/components/ui/money";
import { RelativeTime } from "@/components/ui/relative-time";
import { Status } from "@/components/ui/status";
import { formatDuration, formatModel, plural } from "@/lib/display/format";
import { sessionTitle } from "@/lib/display/sessions/title";
import { describeWait } from "@/lib/display/sessions/waiting";
import type { Session, Waiting } from "@/lib/model/api/sessions";
import { STATUS_MEANINGS } from "@/lib/model/session-status";

function Mark({ icon: Icon, label }: { icon: LucideIcon; label: string }) {
  return (
    <span role="img" aria-label={label} title={label} className="shrink-0 text-muted">
      <Icon className="size-3" />
    </span>
  );
}

function Title({ session }: { session: Session }) {
  return (
    <span className="flex items-center gap-1.5">
      {!session.readable && <Mark icon={Lock} label="Not shared" />}
      <span
        title={session.title ?? undefined}
        className={clsx("truncate", session.title ? "font-medium" : "text-muted")}
      >
        {sessionTitle(session)}
      </span>
      {session.isFork && <Mark icon={GitFork} label="Forked" />}
      {session.resumes > 0 && !session.isFork && <Mark icon={RotateCw} label="Resumed" />}
      {session.switches > 0 && (
        <Mark icon={ArrowRightLeft} label={plural(session.switches, "model switch", "model switches")} />
      )}
    </span>
  );
}

function WaitingFor({ waiting }: { waiting: Waiting }) {
  const wanted = describeWait(waiting);
  return (
    <span className="flex items-baseline gap-x-2 text-xs @max-md:flex-col">
      <span title={wanted} className="max-w-full truncate font-mono text-waiting">
        {wanted}
      </span>
      <span className="shrink-0 text-muted">
        asked <RelativeTime at={waiting.since} />
      </span>
    </span>
  );
}

function Models({ models: [first, ...others] }: { models: string[] }) {
  return (
    <span className="flex items-center gap-1">
      <FilterValue facet="model" value={first} />
      {others.length > 0 && (
        <span title={others.map(formatModel).join(", ")} className="text-muted text-xs">
          +{others.length}
        </span>
      )}
    </span>
  );
}

/** Keyed as the API names its sorts. */
const COLUMNS = {
  status: {
    header: "Status",
    cell: ({ status }) => (
      <span title={STATUS_MEANINGS[status]} className="@max-2xl:[&_span_span]:sr-only">
        <Status status={status} />
      </span>
    ),
    className: "@max-2xl:pr-0 @max-2xl:[th]:max-w-8 @max-2xl:[th]:text-[0px]",
  },
  title: {
    header: "Session",
    grow: true,
    cell: (session) => (
      <>
        <Title session={session} />
        {session.waiting && <WaitingFor waiting={session.waiting} />}
      </>
    ),
  },
  project: {
    header: "Project",
    hideBelow: "sm",
    cell: ({ project }) => <FilterValue facet="project" value={project} />,
  },
  branch: {
    header: "Branch",
    hideBelow: "xl",
    className: "text-muted *:max-w-32",
    cell: ({ branch }) => <FilterValue facet="branch" value={branch} />,
  },
  person: {
    header: "Person",
    hideBelow: "lg",
    className: "*:max-w-28",
    cell: ({ personId, personName }) => (
      <FilterValue facet="person" value={personId}>
        {personName}
      </FilterValue>
    ),
  },
  models: { header: "Model", hideBelow: "lg", cell: ({ models }) => <Models models={models} /> },
  toolCalls: {
    header: "Calls",
    align: "right",
    sortable: true,
    hideBelow: "md",
    definition: "Tool calls, with those of subagents",
    cell: (session) => <Count value={session.toolCalls} />,
  },
  failed: {
    header: "Failed",
    align: "right",
    hideBelow: "lg",
    definition: "Tool calls that ran and returned an error",
    cell: (session) => <Count value={session.failedToolCalls} tone="failed" />,
  },
  blocks: {
    header: "Blocks",
    align: "right",
    sortable: true,
    hideBelow: "md",
    cell: (session) => <Count value={session.blocks} tone="blocked" />,
  },
  duration: {
    header: "Active",
    align: "right",
    sortable: true,
    hideBelow: "md",
    definition: "Time in which a turn ran, less the waits for permission",
    cell: (session) => formatDuration(session.activeMs),
  },
  cost: {
    header: "Cost",
    align: "right",
    sortable: true,
    definition: "Of the whole session, at list prices or your own rates",
    cell: (session) => (
      <Money usd={session.costUsd} incomplete={session.unpricedTokens > 0} caveats={session.caveats} />
    ),
  },
  recent: {
    header: "Last event",
    align: "right",
    sortable: true,
    className: "text-muted",
    cell: (session) => <RelativeTime at={session.lastAt} />,
  },
} satisfies Record<string, Omit<Column<Session>, "key">>;

export type SessionColumn = keyof typeof COLUMNS;
export const ALL_COLUMNS = Object.keys(COLUMNS) as SessionColumn[];
export const sessionColumn = (key: SessionColumn): Column<Session> => ({ key, ...COLUMNS[key] });
