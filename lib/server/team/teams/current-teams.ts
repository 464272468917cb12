import { groupBy } from "@/lib/common/lists";
import type { PersonRow } from "@/lib/model/api/accounts";
import { columns, empty, type Queryable, type Sql, sql } from "@/lib/server/db";

type Teams = Pick<PersonRow, "team" | "teamSource" | "memberships">;

/** Where these people are now, or were just before `to`, and who says so. */
export async function loadTeamsOf(
  db: Queryable,
  personIds: string[],
  to?: string,
): Promise<(personId: string) => Teams> {
  const begun = (start: Sql) => (to ? sql`AND coalesce(${start} < ${new Date(to)}, TRUE)` : empty);
  const [stretches, reports] = await Promise.all([
    db.query(sql`
      SELECT ${columns("team_memberships", "personId", "team", "source", "fromAt")} FROM team_memberships
      WHERE person_id = ANY (${personIds}) ${begun(sql`from_at`)} ORDER BY position`),
    db.query(sql`
      SELECT DISTINCT ON (person_id) ${columns("sessions", "personId", "teams")} FROM sessions
      WHERE person_id = ANY (${personIds}) AND teams <> '{}' ${begun(sql`started_at`)} ORDER BY person_id, last_at DESC`),
  ]);
  const stretchesOf = groupBy(stretches, ({ personId }) => personId);
  const reported = new Map(reports.map(({ personId, teams }) => [personId, teams.at(-1)]));
  return (personId) => {
    const own = stretchesOf.get(personId) ?? [];
    const memberships = own.map(({ team, source, fromAt }) => ({ team, source, from: fromAt?.toISOString() ?? null }));
    const last = memberships.at(-1);
    if (last?.team && last.source === "owner") return { team: last.team, teamSource: "owner", memberships };
    const attribute = reported.get(personId);
    if (attribute) return { team: attribute, teamSource: "attribute", memberships };
    return { team: last?.team ?? null, teamSource: last?.team ? "provider" : null, memberships };
  };
}
