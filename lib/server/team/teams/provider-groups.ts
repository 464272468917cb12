import { AsyncLocalStorage } from "node:async_hooks";
import { resolveName } from "@/lib/model/names";
import { teamNamed } from "@/lib/model/team";
import type { Db } from "@/lib/server/db";
import { log } from "@/lib/server/log";
import { listKnownNames } from "@/lib/server/reads/known-names";
import { singleton } from "@/lib/server/singleton";
import { audit } from "../audit";
import { movePerson } from "./memberships";

/** The sign-in that is being finished. better-auth shows the claims before it knows the person, and not again after. */
const signIn = singleton("provider-groups", () => new AsyncLocalStorage<{ groups?: unknown }>());

export const readingGroups = <T>(finishSignIn: () => T): T => signIn.run({}, finishSignIn);

export function noteGroups(claims: Record<string, unknown>): void {
  const current = signIn.getStore();
  if (current) current.groups = claims[process.env.HOOKSCOPE_OIDC_GROUPS_CLAIM || "groups"];
}

function teamMatching(pattern: string, group: string): string | undefined {
  if (!pattern.endsWith("*")) return group === pattern ? teamNamed(group) : undefined;
  return group.startsWith(pattern.slice(0, -1)) ? teamNamed(group.slice(pattern.length - 1)) : undefined;
}

/**
 * The team among a person's groups: null for none, and undefined where they do not settle it. `patterns` lists the
 * groups that are teams, the first winning; `team-*` makes the group `team-web` the team `web`. Without patterns it is
 * their only group, or else their only one that is a team already.
 */
export function teamAmong(groups: string[], patterns: string, teams: string[]): string | null | undefined {
  const known = teams.map((value) => ({ value }));
  const spelt = (team: string) => resolveName("team", team, known) ?? team;
  // Keycloak gives a group's path.
  const names = [...new Set(groups.map((group) => group.replace(/^\//, "")))].sort();
  const wanted = patterns.split(",").flatMap((pattern) => pattern.trim().replace(/^\//, "") || []);
  if (wanted.length > 0) {
    const [team] = wanted.flatMap((pattern) => names.flatMap((group) => teamMatching(pattern, group) ?? []));
    return team === undefined ? null : spelt(team);
  }
  const all = names.flatMap((group) => teamNamed(group) ?? []).map(spelt);
  if (all.length <= 1) return all[0] ?? null;
  const existing = all.filter((team) => teams.includes(team));
  return existing.length === 1 ? existing[0] : undefined;
}

/** A provider that sends no groups at all says nothing of anyone's team. */
export async function followGroups(db: Db, personId: string): Promise<void> {
  const claimed = signIn.getStore()?.groups;
  if (!Array.isArray(claimed) && typeof claimed !== "string") return;
  const groups = [claimed].flat().filter((group) => typeof group === "string");
  const teams = (await listKnownNames(db, "team")).map(({ value }) => value);
  const team = teamAmong(groups, process.env.HOOKSCOPE_OIDC_TEAM_GROUPS ?? "", teams);
  if (team === undefined) {
    return log.warn({ personId }, "their groups name no one team; list the teams in HOOKSCOPE_OIDC_TEAM_GROUPS");
  }
  await db.transaction(async (tx) => {
    if (!(await movePerson(tx, personId, { team, source: "provider" }))) return;
    const { email } = await tx.prisma.person.findFirstOrThrow({ where: { id: personId } });
    await audit(tx, null, "person.changed", email, { team });
  });
}
