import { groupBy } from "@/lib/common/lists";
import type { Requirement } from "@/lib/model/api/coverage";
import { withParams } from "@/lib/model/api/url";
import { ITEM_NOUNS } from "@/lib/model/coverage";
import { keyOf } from "@/lib/rules/item-id";
import type { Queryable } from "@/lib/server/db";
import { loadSessions, loadSnapshots, type Reader } from "@/lib/server/reads/coverage/load-records";
import { statusOfSession } from "@/lib/server/reads/coverage/standing";
import { isRequiredIn, loadRequirements } from "../requirements";
import { type Finding, liveSince } from "./finding";
import { whose } from "./origin";

const SERVER: Reader = { personId: "", role: "owner" };

/** Once for each session and item, and only on evidence. What ran before an item was required raises none. */
export async function findUncovered(db: Queryable, now: Date): Promise<Finding[]> {
  const requirements = await loadRequirements(db);
  if (requirements.length === 0) return [];
  const live = liveSince(now);
  const snapshots = await loadSnapshots(db, SERVER, { from: live.toISOString() }, 0);
  const watchedFrom = ({ since }: Requirement) => new Date(Math.max(Date.parse(since), live.getTime())).toISOString();
  const findings: Finding[] = [];
  for (const [from, due] of groupBy(requirements, watchedFrom)) {
    const sessions = await loadSessions(db, SERVER, { from }, snapshots);
    for (const requirement of due) {
      const { id, name } = requirement;
      const wanted = keyOf(id);
      const noun = ITEM_NOUNS[wanted.kind];
      const uncovered = sessions.filter(
        (session) => isRequiredIn(requirement, session.project) && statusOfSession(session, wanted) === "without",
      );
      for (const session of uncovered) {
        findings.push({
          kind: "required",
          about: [session.sessionId, id],
          at: new Date(Math.min(session.lastAt, now.getTime())),
          sessionId: session.sessionId,
          personId: session.personId,
          title: `A session runs without a required ${noun}`,
          text: `${whose(session)} ran without ${name ? `the required ${noun} “${name}”` : `a required ${noun}`}.`,
          path: withParams("/hooks/coverage", { item: id }),
        });
      }
    }
  }
  return findings;
}
