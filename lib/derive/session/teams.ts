import { DAY_MS } from "@/lib/common/time";
import type { Fact } from "@/lib/model/fact";
import { bucketOf } from "@/lib/model/usage";

/** From `at` on, the session's `team` resource attribute is this, or absent. The first one holds from the start. */
export interface ReportedTeam {
  at: number;
  team?: string;
}

/**
 * A session can be resumed under another team, which leaves what it did before with the old one. Changes fall on the
 * edge of a usage bucket, so that a bucket and its requests are in the same team.
 */
export function reportedTeamsOf(facts: readonly Fact[], before: ReportedTeam[], startedAt = 0): ReportedTeam[] {
  const teams = [...before];
  for (const { source, place, at } of facts) {
    if (source !== "otlp" || !place || (teams.length > 0 && place.team === teams.at(-1)?.team)) continue;
    // Telemetry that starts a little late speaks for the whole session, but not for a run of days ago.
    if (teams.length === 0 && at - startedAt > DAY_MS) teams.push({ at: bucketOf(startedAt) });
    if (teams.at(-1)?.at === bucketOf(at)) teams.pop();
    if (teams.length === 0 || place.team !== teams.at(-1)?.team) teams.push({ at: bucketOf(at), team: place.team });
  }
  return teams;
}
