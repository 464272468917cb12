import type { MembershipSource } from "@/lib/model/team";
import { bucketOf } from "@/lib/model/usage";
import { columns, type Queryable, sql } from "@/lib/server/db";

interface Move {
  team: string | null;
  source: Exclude<MembershipSource, "earlier">;
  /** Replaces what was set from then on. By default a move holds from now. */
  from?: Date;
}

async function hasReportedAnother(tx: Queryable, personId: string, team: string | null): Promise<boolean> {
  const rows = await tx.query(sql`
    SELECT FROM sessions, unnest(teams) reported
    WHERE person_id = ${personId} AND reported NOT IN ('', ${team ?? ""}) LIMIT 1`);
  return rows.length > 0;
}

/**
 * Puts a person in a team, or in none, and says whether that changed anything. Someone's first team also takes their
 * earlier use that had no team. The sign-in provider does not move a person whom an owner has placed.
 */
export async function movePerson(tx: Queryable, personId: string, { team, source, from }: Move): Promise<boolean> {
  await tx.query(sql`SELECT FROM people WHERE id = ${personId} FOR UPDATE`);
  const stretches = await tx.query(sql`
    SELECT ${columns("team_memberships", "team", "source", "fromAt")} FROM team_memberships
    WHERE person_id = ${personId} ORDER BY position`);
  const last = stretches.at(-1);
  if (source === "provider" && last?.source === "owner" && last.team !== null) return false;
  if (!from && team === (last?.team ?? null) && (team === null || source === last?.source)) return false;

  if (!last) {
    const coversEarlier = !from && !(await hasReportedAnother(tx, personId, team));
    stretches.push({ team: coversEarlier ? team : null, source: "earlier", fromAt: null });
  }
  // On the edge of a usage bucket, so that a bucket and its requests are in the same team.
  const fromAt = new Date(bucketOf((from ?? new Date()).getTime()));
  const moved = [...stretches.filter((kept) => kept.fromAt === null || kept.fromAt < fromAt), { team, source, fromAt }];
  await tx.prisma.teamMembership.deleteMany({ where: { personId } });
  await tx.prisma.teamMembership.createMany({
    data: moved.map((stretch, position) => ({ personId, position, ...stretch, toAt: moved[position + 1]?.fromAt })),
  });
  return true;
}
