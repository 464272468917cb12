import { NO_VALUE } from "./facet";

export const MAX_TEAM_CHARS = 100;

/** Who put a person in a team. `earlier` is the time before their first one. */
export const MEMBERSHIP_SOURCES = ["owner", "provider", "earlier"] as const;
export type MembershipSource = (typeof MEMBERSHIP_SOURCES)[number];

export const NO_TEAM = "No team";

/** The team that a resource attribute or a group stands for, in a form that can be stored and filtered by. */
export function teamNamed(value: unknown): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const name = String(value)
    .replace(/\p{Cc}/gu, " ")
    .trim()
    .slice(0, MAX_TEAM_CHARS)
    .trimEnd()
    .toWellFormed();
  return name === "" || name === NO_VALUE ? undefined : name;
}
