import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { Status } from "@/components/ui/status";
import { groupBy } from "@/lib/common/lists";
import { LAYER_LABELS } from "@/lib/display/blocks/labels";
import { REASONS } from "@/lib/display/coverage";
import { formatDate, formatProject, plural } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import type { CoveragePlace, PersonCoverage } from "@/lib/model/api/coverage";

const STATUS_LOOKS = {
  has: { status: "ok", label: "Has it" },
  without: { status: "failed", label: "Without it" },
  unknown: { status: "unknown", label: "Unknown" },
} as const;

function findingAt({ reason, layer, since, sinceIsFirstRecord }: CoveragePlace): string {
  if (reason) return REASONS[reason];
  const age = since && `since ${formatDate(since)}${sinceIsFirstRecord ? " or earlier" : ""}`;
  return `${[layer && LAYER_LABELS[layer], age].filter(Boolean).join(", ")}.`;
}

function SessionLinks({ sessions }: { sessions: Pick<CoveragePlace, "sessionId" | "project" | "lastAt">[] }) {
  return sessions.map(({ sessionId, project, lastAt }, index) => (
    <span key={sessionId}>
      {index > 0 && ", "}
      <Link href={sessionHref(sessionId)} className="underline hover:text-text">
        {formatProject(project)} (<RelativeTime at={lastAt} />)
      </Link>
    </span>
  ));
}

export function PersonRow({
  person: { person, status, places, sessions, sessionsWithout },
}: {
  person: PersonCoverage;
}) {
  // One host can hold two installations, which only their folders tell apart.
  const machineOf = ({ machine, configDir }: CoveragePlace) => {
    const hasTwin = places.some(
      (other) => other.machine === machine && other.configDir && other.configDir !== configDir,
    );
    return [machine, hasTwin && configDir].filter(Boolean).join(" ");
  };
  const findings = groupBy(places, (place) => `${machineOf(place)} ${findingAt(place)}`);
  return (
    <li className="wrap-anywhere flex flex-col gap-1 border-t py-2">
      <div className="flex items-start justify-between gap-2">
        <span className="font-medium">{person}</span>
        <Status {...STATUS_LOOKS[status]} />
      </div>
      {places.length === 0 && <p>{REASONS.no_sessions}</p>}
      {[...findings].map(([key, alike]) => (
        <div key={key}>
          <p title={alike[0].path ?? undefined}>
            {machineOf(alike[0]) && `${machineOf(alike[0])}: `}
            {findingAt(alike[0])}
          </p>
          <p className="text-muted text-xs">
            Last worked in <SessionLinks sessions={alike} />
          </p>
        </div>
      ))}
      {sessions.without > 0 && (
        <p className="text-muted text-xs">
          <span className="font-medium text-text">{plural(sessions.without, "session")} without it</span>
          {sessions.without > sessionsWithout.length ? ", the latest in " : ", in "}
          <SessionLinks sessions={sessionsWithout} />
        </p>
      )}
      {sessions.unknown > 0 && status !== "unknown" && (
        <p className="text-muted text-xs">It is unknown for {plural(sessions.unknown, "session")}.</p>
      )}
    </li>
  );
}
