import { hash } from "node:crypto";
import { compareText } from "@/lib/common/lists";
import { asSeenByRelated, type ForkCopies, forkCopiesOf, totalsIn } from "@/lib/derive/session/forks";
import { extendOrigin, projectOf } from "@/lib/derive/session/origin";
import type { Fact } from "@/lib/model/fact";
import type { ProjectionState } from "../projection-state";
import type { PendingSession } from "../queue/pending-sessions";
import type { Transcripts } from "./related-sessions";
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

/** What a session's own facts say of all of it. */
type Outline = Pick<ProjectionState, "origin" | "totals">;

export function outlineBefore({ pending, firstSegment }: Pick<SessionTail, "pending" | "firstSegment">): Outline {
  const empty = { origin: { inheritedThrough: pending.inheritedThrough?.getTime() }, totals: [] };
  return (firstSegment > 0 && pending.state) || empty;
}

/** `facts` are whole turns, which may have been seen before. */
export function extendOutline({ origin, totals }: Outline, facts: Fact[]): Outline {
  const unique = new Map([...totals, ...totalsIn(facts)].map((each) => [each.recordId, each]));
  return {
    origin: extendOrigin(origin, facts),
    totals: [...unique.values()].sort((a, b) => a.at - b.at || compareText(a.recordId, b.recordId)),
  };
}

export function sessionInputsOf(
  { sessionId, personId, state: before }: PendingSession,
  { origin, totals }: Outline,
  transcripts: Transcripts,
  version: string,
): SessionInputs {
  const { ids, relatedIds, related } = transcripts(sessionId, personId);
  const self = { sessionId, origin, totals, ids };
  const forkCopies = forkCopiesOf(self, related);
  const project = projectOf(origin);
  const inputsDigest = digestOf([version, personId, project, forkCopies]);
  const forkDigest = digestOf([personId, asSeenByRelated(self, related)]);
  const newlyRelatedIds = relatedIds.filter((id) => !before?.relatedIds.includes(id));
  return {
    forkCopies,
    project,
    state: { origin, totals, relatedIds, inputsDigest, forkDigest },
    newlyRelatedIds,
    affectedIds: forkDigest === before?.forkDigest ? [] : relatedIds,
  };
}
