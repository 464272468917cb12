import { EyeOff, Folder, GitBranch, GitFork, Info, type LucideIcon, RotateCw, User, Users } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LocalTime } from "@/components/ui/local-time";
import { ModelChip } from "@/components/ui/model-chip";
import { PageHeader } from "@/components/ui/page-header";
import { Status } from "@/components/ui/status";
import { Tooltip } from "@/components/ui/tooltip";
import { useViewParams } from "@/lib/client/timeline/use-view-params";
import { useProjectName } from "@/lib/client/use-names";
import { plural } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { sessionTitle } from "@/lib/display/sessions/title";
import type { RelatedSession, SessionDetail } from "@/lib/model/api/sessions";
import { withParams } from "@/lib/model/api/url";
import type { SessionPageData } from "@/lib/model/session-page-data";
import { STATUS_MEANINGS } from "@/lib/model/session-status";
import { SessionActions } from "./session-actions";
import { SessionFigures } from "./session-figures";

const ITEM = "flex min-h-6 min-w-0 items-center gap-1.5";
const SOURCE_NAMES = { hook: "hooks", transcript: "transcript", otlp: "telemetry" };

function ItemLink({ icon: Icon, href, children }: { icon: LucideIcon; href: string; children: string }) {
  return (
    <Link href={href} title={children} className={`${ITEM} max-w-72 hover:text-accent`}>
      <Icon className="size-3.5 shrink-0" />
      <span className="truncate">{children}</span>
    </Link>
  );
}

function ForkLink({ relation, session }: { relation: string; session: RelatedSession }) {
  if (!session.recorded) return <span className={ITEM}>{relation} a session that was not recorded</span>;
  return (
    <ItemLink
      icon={GitFork}
      href={sessionHref(session.id)}
    >{`${relation} ${session.title ?? "another session"}`}</ItemLink>
  );
}

function Particulars({ session }: { session: SessionDetail }) {
  const projectName = useProjectName();
  const { project, branch, personId, personName, team, parent } = session;
  const [, setParams] = useViewParams();
  return (
    <div className="flex flex-wrap items-center gap-x-4">
      <span title={STATUS_MEANINGS[session.status]} className={ITEM}>
        <Status status={session.status} />
      </span>
      {project && (
        <ItemLink icon={Folder} href={withParams("/sessions", { project })}>
          {projectName(project)}
        </ItemLink>
      )}
      {branch && (
        <ItemLink icon={GitBranch} href={withParams("/sessions", { project, branch })}>
          {branch}
        </ItemLink>
      )}
      {personName && (
        <ItemLink icon={User} href={withParams("/sessions", { person: personId })}>
          {personName}
        </ItemLink>
      )}
      {team && (
        <ItemLink icon={Users} href={withParams("/sessions", { team })}>
          {team}
        </ItemLink>
      )}
      <LocalTime at={session.startedAt} className="tabular-nums" />
      <span className="flex max-w-full flex-wrap gap-1">
        {session.models.map((model) => (
          <ModelChip key={model} model={model} />
        ))}
      </span>
      {session.permissionModes.includes("bypassPermissions") && (
        <Badge
          tone="waiting"
          icon={EyeOff}
          title="For some or all of this session, calls ran without being asked about."
        >
          Bypassed permissions
        </Badge>
      )}
      {parent && <ForkLink relation="Forked from" session={parent} />}
      {session.isFork && !parent && <span>Forked from an unknown session</span>}
      {session.forks.map((fork) => (
        <ForkLink key={fork.id} relation="Forked into" session={fork} />
      ))}
      {session.resumes > Number(session.isFork) && (
        <button
          type="button"
          className={`${ITEM} hover:text-accent`}
          onClick={() => setParams({ show: ["cache"], zoom: null })}
        >
          <RotateCw className="size-3.5" />
          Resumed {plural(session.resumes - Number(session.isFork), "time")}
        </button>
      )}
    </div>
  );
}

function Sources({ session }: { session: SessionDetail }) {
  const sources = Object.entries(SOURCE_NAMES).filter(([source]) => session.sources.some((one) => one === source));
  return (
    <Tooltip
      className={`${ITEM} text-muted text-xs`}
      content={session.unknowns.join(" ") || "All three sources were recorded."}
    >
      <Info className="size-3.5" />
      From {sources.map(([, name]) => name).join(", ") || "the collector"}
    </Tooltip>
  );
}

export function SessionHeader({ session, initial }: { session: SessionDetail; initial: SessionPageData | undefined }) {
  const title = sessionTitle(session);
  return (
    <div className="flex flex-col gap-1 text-text">
      <div className="*:md:flex-nowrap *:*:last:md:shrink-0">
        <PageHeader
          title={
            <span title={title} className="line-clamp-2 md:line-clamp-1">
              {title}
            </span>
          }
          actions={session.readable && <SessionActions session={session} initial={initial} />}
        />
      </div>
      <div className="mb-1 text-muted">
        <Particulars session={session} />
      </div>
      <div className="flex flex-wrap items-end justify-between gap-x-6">
        <SessionFigures session={session} />
        <Sources session={session} />
      </div>
    </div>
  );
}
