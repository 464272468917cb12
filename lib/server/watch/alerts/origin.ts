import { columns, computed, type RowOf, sql } from "@/lib/server/db";

/** Where a row of `liveRows`, named `live`, happened. */
export const origin = (table: "requests" | "blocks" | "hook_runs") => sql`
  ${columns(`${table} live`, "at", "sessionId", "personId", "project", "spanId")},
  ${computed<{ person: string | null }>({ person: sql`live.person` })}`;

type Origin = RowOf<ReturnType<typeof origin>>;

export const whose = ({ person, project }: Pick<Origin, "person" | "project">): string =>
  `${person ?? "Someone"}'s session${project === null ? "" : ` in ${project}`}`;

export const located = ({ at, sessionId, personId, spanId }: Origin) => ({
  at,
  sessionId,
  personId,
  path: `/sessions/${encodeURIComponent(sessionId)}${spanId ? `?span=${encodeURIComponent(spanId)}` : ""}`,
});
