import { formatDateTime, formatDuration, plural } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { sessionTitle } from "@/lib/display/sessions/title";
import { describeWait } from "@/lib/display/sessions/waiting";
import type { Session } from "@/lib/model/api/sessions";
import type { SessionSort, SessionStatus } from "@/lib/model/session-status";
import type { Place } from "./find-session";
import { listed, narrow, type Question } from "./question";
import type { Reader } from "./reader";
import { clip, cost, dotted, indented, type Line, type Reply } from "./text";

export const sessionCost = ({ costUsd, unpricedTokens, caveats }: Session): string =>
  cost(costUsd, { incomplete: unpricedTokens > 0, caveats });

export function describeSession(reader: Reader, session: Session): Line[] {
  const counted = (count: number, noun: string) => count > 0 && plural(count, noun);
  return [
    `${session.id.slice(0, 8)}  ${clip(sessionTitle(session), 100)}`,
    ...indented(
      dotted(
        !reader.person && session.personName,
        !reader.person && session.team,
        reader.projectName(session.project),
        session.branch,
        `${formatDateTime(session.startedAt)} to ${formatDateTime(session.lastAt)}`,
        session.status,
      ),
      dotted(
        sessionCost(session),
        `${formatDuration(session.activeMs)} active`,
        plural(session.prompts, "prompt"),
        plural(session.toolCalls, "tool call"),
        counted(session.failedToolCalls, "failed call"),
        counted(session.subagents, "subagent"),
        counted(session.blocks, "block"),
      ),
      session.waiting &&
        `Waiting since ${formatDateTime(session.waiting.since)}: ${clip(describeWait(session.waiting))}`,
      reader.url + sessionHref(session.id),
    ),
  ];
}

export async function askSessions(
  reader: Reader,
  { sort, status, file, ...question }: Question & { sort?: SessionSort; status?: SessionStatus; file?: string },
  place: Place,
): Promise<Reply> {
  const { query, heading } = await narrow(reader, question, place);
  const page = await reader.get("/api/v1/sessions", { ...query, sort, status, file });
  const { from, to } = query;
  const reachesOut = page.items.some(({ startedAt, lastAt }) => (from && startedAt < from) || (to && lastAt >= to));
  const lines = [
    ...listed(
      heading("sessions", status, file && `that changed ${clip(file)}`, sort && `by ${sort}`),
      page.items.map((session) => describeSession(reader, session)),
    ),
    ...(reachesOut ? ["", "Figures are for whole sessions, and some of these reach beyond the period."] : []),
  ];
  return { json: page, lines, nextCursor: page.nextCursor };
}
