import type { SessionDetail } from "@/lib/model/api/sessions";
import { describeCaveat } from "@/lib/model/cost-caveat";
import { NO_SESSION_ID_ADVICE, promptIdOfSession } from "@/lib/model/prompt-session";
import type { Source } from "@/lib/model/record";
import { promptTokens, toUsd } from "@/lib/model/usage";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { ifReadable, sessionColumns, toSession } from "./session-row";

/** Each holds when a session has none of its sources. */
const GAPS: { sources: Source[]; unknown: string }[] = [
  { sources: ["transcript", "otlp"], unknown: "Tokens, cost and most denials are unknown: hooks do not report them." },
  {
    sources: ["transcript"],
    unknown: "No transcript was recorded, so most replies and the output of other hooks are missing.",
  },
  {
    sources: ["hook"],
    unknown: "No hooks were recorded, so waits for permission and the estimates for switches and resumes are unknown.",
  },
  {
    sources: ["otlp"],
    unknown: "No telemetry was recorded, so side requests such as titles and compactions are not listed one by one.",
  },
];

const ONE_PROMPT = `This is one prompt of an unknown session, as its telemetry has no session id. ${NO_SESSION_ID_ADVICE}`;

function unknownsOf(sessionId: string, recorded: Source[]): string[] {
  const gaps = GAPS.filter(({ sources }) => !sources.some((source) => recorded.includes(source)));
  return [...(promptIdOfSession(sessionId) ? [ONE_PROMPT] : []), ...gaps.map((gap) => gap.unknown)];
}

export async function getSession(db: Queryable, viewer: Viewer, id: string, now: Date): Promise<SessionDetail | null> {
  const [row] = await db.query(sql`
    SELECT ${sessionColumns(viewer, now)}, ${ifReadable(viewer, "cwd")}, ${columns("session_owners t", "shared")},
      ${columns("sessions s", "machine", "osUser", "clientVersion", "permissionModes", "parentId", "unitemisedNanos")}
    FROM sessions s JOIN session_owners t ON t.session_id = s.session_id LEFT JOIN people p ON p.id = s.person_id
    WHERE s.session_id = ${id} AND t.deleted_at IS NULL`);
  if (!row) return null;

  const { parentId, unitemisedNanos, ...session } = toSession(row);
  const related = await db.query(sql`
    SELECT ${columns("sessions s", "sessionId AS id")}, ${ifReadable(viewer, "title")},
      ${computed<{ recorded: boolean }>({ recorded: sql`TRUE` })}
    FROM sessions s WHERE s.parent_id = ${id} OR s.session_id = ${parentId} ORDER BY s.started_at, s.session_id`);
  const parent = related.find((other) => other.id === parentId);
  const { tokens, caveats } = session;
  return {
    ...session,
    cacheHitRate: tokens && promptTokens(tokens) > 0 ? tokens.cacheRead / promptTokens(tokens) : null,
    unitemisedUsd: toUsd(unitemisedNanos),
    unknowns: [...unknownsOf(id, session.sources), ...caveats.map(describeCaveat)],
    parent: parentId === null ? null : (parent ?? { id: parentId, title: null, recorded: false }),
    forks: related.filter((other) => other !== parent),
  };
}
