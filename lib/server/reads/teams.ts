import { raw, type Sql, sql } from "@/lib/server/db";

// A row's team is worked out when it is read, from its session and its time. So no move and no rebuild can change it.

/** Each session, once for each stretch of its person's memberships. */
const STRETCHES = sql`(
  SELECT own.session_id AS of_session, own.teams, own.team_changes, m.team AS member_of, m.source AS set_by, m.from_at, m.to_at
  FROM sessions own LEFT JOIN team_memberships m ON m.person_id = own.person_id) stretch`;

const covers = (sessionId: Sql, at: Sql): Sql => sql`stretch.of_session = ${sessionId}
  AND (stretch.from_at IS NULL OR stretch.from_at <= ${at}) AND (stretch.to_at IS NULL OR stretch.to_at > ${at})`;

/** An owner's choice comes first, then the session's resource attribute, then the sign-in provider's groups. */
const teamAt = (at: Sql): Sql => sql`coalesce(CASE WHEN stretch.set_by = 'owner' THEN stretch.member_of END,
  nullif(stretch.teams[width_bucket(${at}, stretch.team_changes) + 1], ''), stretch.member_of)`;

/** A column with the team of a session at a time. To sum many rows by team, `withTeam` is quicker. */
export const teamOf = (sessionId: Sql, at: Sql): Sql =>
  sql`(SELECT ${teamAt(at)} FROM ${STRETCHES} WHERE ${covers(sessionId, at)})`;

/** Holds if the team of a session at a time passes the test, which begins with AND. */
export const teamPasses = (sessionId: Sql, at: Sql, test: (team: Sql) => Sql): Sql =>
  sql`EXISTS (SELECT FROM ${STRETCHES} WHERE ${covers(sessionId, at)} ${test(teamAt(at))})`;

/** Rows that have `session_id` and `at`, as a table that also has `team`. */
export function withTeam(rows: Sql): Sql {
  const at = raw("teamless.at");
  return sql`(SELECT teamless.*, ${teamAt(at)} AS team
    FROM ${rows} teamless LEFT JOIN ${STRETCHES} ON ${covers(raw("teamless.session_id"), at)})`;
}
