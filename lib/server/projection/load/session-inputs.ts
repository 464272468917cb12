import { hash } from "node:crypto";
import { compareText } from "@/lib/common/lists";
import { asSeenByRelated, type ForkCopies, forkCopiesOf, totalsIn } from "@/lib/derive/session/forks";
import { extendOrigin, projectOf } from "@/lib/derive/session/origin";
import type { Queryable } from "@/lib/server/db";
import type { ProjectionState } from "../projection-state";
import { loadTranscripts } from "./related-sessions";
import type { SessionTail } from "./session-tail";

/** What holds for a whole session. When it changes, every segment is derived again. */
export interface SessionInputs {
  forkCopies: ForkCopies;
  project?: string;
  state: ProjectionState;
  /** Related sessions that do not yet know of this session. */
  newlyRelatedIds: string[];
  /** Related sessions whose `ForkCopies` may have changed. */
  affectedIds: string[];
}

/** Keys are sorted, as jsonb does not keep their order. */
function digestOf(value: unknown): string {
  const sorted = (_key: string, inner: unknown) =>
    inner?.constructor === Object
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => compareText(a, b)))
      : inner;
  return hash("sha1", JSON.stringify(value, sorted), "base64url");
}

function totalsOf({ facts }: SessionTail, before: ProjectionState["totals"]): ProjectionState["totals"] {
  const unique = new Map([...before, ...totalsIn(facts)].map((totals) => [totals.recordId, totals]));
  return [...unique.values()].sort((a, b) => a.at - b.at || compareText(a.recordId, b.recordId));
}

export async function loadSessionInputs(
  db: Queryable,
  tail: SessionTail,
  found: string[],
  version: string,
): Promise<SessionInputs> {
  const { sessionId, personId, inheritedThrough, state: before } = tail.pending;
  const earlier = tail.firstSegment > 0 ? before : null;
  const origin = extendOrigin(earlier?.origin ?? { inheritedThrough: inheritedThrough?.getTime() }, tail.facts);
  const totals = totalsOf(tail, earlier?.totals ?? []);
  const relatedIds = [...new Set([...(before?.relatedIds ?? []), ...found])].sort();
  const transcripts = await loadTranscripts(db, { sessionId, origin, totals }, personId, relatedIds);
  const forkCopies = forkCopiesOf(transcripts.self, transcripts.related);
  const project = projectOf(origin);
  const inputsDigest = digestOf([version, personId, project, forkCopies]);
  const forkDigest = digestOf([personId, asSeenByRelated(transcripts.self, transcripts.related)]);
  const newlyRelatedIds = relatedIds.filter((id) => !before?.relatedIds.includes(id));
  return {
    forkCopies,
    project,
    state: { origin, totals, relatedIds, inputsDigest, forkDigest },
    newlyRelatedIds,
    affectedIds: forkDigest === before?.forkDigest ? [] : relatedIds,
  };
}
