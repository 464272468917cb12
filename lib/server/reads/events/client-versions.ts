import { byTime, countUntil, groupBy } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { decodeFacts } from "@/lib/server/store/chunk";
import type { ReadEvent } from "./read-events";

const startsClient = (fact: Fact) => fact.kind === "start" && fact.origin !== "compact";

/** The version that the same run of the client named: last before the time, or else first after it. */
function versionAt(marks: Fact[], at: number): string | null {
  const split = countUntil(marks, at);
  return marks[split - 1]?.place?.version ?? marks[split]?.place?.version ?? null;
}

/** No hook event names the client's version. A session has its latest, but may have been resumed after an upgrade. */
export async function clientVersionsOf(db: Queryable, events: ReadEvent[]): Promise<(string | null)[]> {
  const resumed = events.filter(({ session }) => session.resumes && session.clientVersion);
  const chunks = await db.query(sql`
    SELECT ${columns("chunks", "sessionId", "facts")} FROM chunks
    WHERE session_id = ANY (${[...new Set(resumed.map(({ sessionId }) => sessionId))]})`);
  const marks = new Map<string, Fact[]>();
  for (const [sessionId, own] of groupBy(chunks, (chunk) => chunk.sessionId)) {
    const facts = (await Promise.all(own.map(({ facts }) => decodeFacts({ facts, texts: null })))).flat();
    marks.set(sessionId, facts.filter((fact) => fact.place?.version || startsClient(fact)).sort(byTime));
  }
  return events.map(({ sessionId, at, session }) => {
    const own = marks.get(sessionId);
    return own ? versionAt(own, at.getTime()) : session.clientVersion;
  });
}
