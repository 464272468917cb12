import { firstOf, groupBy } from "@/lib/common/lists";
import type { Changes, SessionCommit, SessionPullRequest } from "@/lib/model/api/changes";
import { columns, computed, type Queryable, raw, sql } from "@/lib/server/db";
import { isKept } from "./calls";

/** Whether the session's next commit on that branch amended the one in `git_operations g`. */
export const IS_REPLACED = `coalesce((
  SELECT next.action = 'amended' FROM git_operations next
  WHERE next.session_id = g.session_id AND (next.segment, next.position) > (g.segment, g.position)
    AND next.kind = 'commit' AND coalesce(next.head_branch = g.head_branch, true)
  ORDER BY next.segment, next.position LIMIT 1), false)`;

async function listCommits(db: Queryable, sessionId: string): Promise<SessionCommit[]> {
  const rows = await db.query(sql`
    SELECT ${columns("git_operations g", "sha", "headBranch AS branch", "at", "spanId")},
      ${computed<Pick<SessionCommit, "action" | "subject" | "replaced">>({
        action: sql`g.action`,
        subject: sql`CASE WHEN ${isKept(sql`g.at`)} THEN g.subject END`,
        replaced: raw(IS_REPLACED),
      })}
    FROM git_operations g JOIN session_owners o USING (session_id)
    WHERE session_id = ${sessionId} AND g.kind = 'commit' ORDER BY g.segment, g.position`);
  return rows.map((row) => ({ ...row, at: row.at.toISOString() }));
}

async function listPullRequests(db: Queryable, sessionId: string): Promise<SessionPullRequest[]> {
  const rows = await db.query(sql`
    SELECT ${columns("git_operations", "number", "url", "at", "spanId")},
      ${computed<{ action: SessionPullRequest["actions"][number] }>({ action: sql`action` })}
    FROM git_operations WHERE session_id = ${sessionId} AND kind = 'pull_request' ORDER BY segment, position`);
  // `gh pr merge 12` prints no address.
  const urlOf = ({ url, number }: (typeof rows)[number]) =>
    url ?? rows.find((other) => other.url && other.number === number)?.url ?? null;
  return Array.from(groupBy(rows, (row) => urlOf(row) ?? `${row.number}`).values(), (own) => ({
    number: own[0].number,
    url: urlOf(own[0]),
    actions: [...new Set(own.map(({ action }) => action))],
    at: own[0].at.toISOString(),
    spanId: firstOf(own, ({ spanId }) => spanId ?? undefined) ?? null,
  }));
}

export async function getGitOperations(
  db: Queryable,
  sessionId: string,
): Promise<Pick<Changes, "commits" | "otherCommits" | "pullRequests">> {
  const commits = await listCommits(db, sessionId);
  const stands = ({ sha, replaced }: SessionCommit) => sha !== null && !replaced;
  return {
    commits: commits.filter(stands),
    otherCommits: commits.filter((commit) => !stands(commit)),
    pullRequests: await listPullRequests(db, sessionId),
  };
}
