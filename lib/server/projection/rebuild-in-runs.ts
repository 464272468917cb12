import { initialState } from "@/lib/derive/segment-state";
import { joinKeysOf } from "@/lib/derive/segments";
import { isFork } from "@/lib/derive/session/forks";
import { verdictsFrom } from "@/lib/derive/verdicts";
import type { Db } from "@/lib/server/db";
import { readVerdicts } from "@/lib/server/store/verdicts";
import type { Fault } from "./derive-segments";
import { mergePromptSessions } from "./load/prompt-sessions";
import { loadTranscripts, saveTranscriptIds } from "./load/related-sessions";
import { segmentRuns } from "./load/segment-runs";
import { extendOutline, outlineBefore, sessionInputsOf } from "./load/session-inputs";
import { type DeriveConfig, deriveRows, finishProjection, type Projection } from "./project-session";
import type { Lease } from "./queue/lease";
import type { PendingSession } from "./queue/pending-sessions";
import { writeRun } from "./write/replace-rows";

/** Reads the session once, without its content, for what every segment depends on. */
async function survey(db: Db, pending: PendingSession, version: string) {
  const { sessionId } = pending;
  const lastUseAt = new Map<string, number>();
  const relatedIds = new Set<string>();
  let outline = outlineBefore({ pending, firstSegment: 0 });
  for await (const { pieces } of segmentRuns(db, sessionId, { withTexts: false })) {
    const facts = pieces.flat();
    const tails = [{ pending, firstSegment: 0, facts, newFacts: facts, verdicts: [] }];
    if ((await mergePromptSessions(db, tails)).length === 0) return undefined;
    for (const id of (await saveTranscriptIds(db, tails)).get(sessionId) ?? []) relatedIds.add(id);
    for (const fact of facts) for (const key of joinKeysOf(fact)) lastUseAt.set(key, fact.at);
    outline = extendOutline(outline, facts);
  }
  const transcripts = await loadTranscripts(db, new Map([[sessionId, [...relatedIds]]]));
  return { lastUseAt, inputs: sessionInputsOf(pending, outline, transcripts, version) };
}

/**
 * Derives a long session from its start in bounded memory, and writes all but its last segments as it goes, in a
 * transaction for each run. The session's own row and its place in the queue wait for the projection that this gives,
 * so after a crash it starts again. It gives none for a fork, whose copies must be seen together.
 */
export async function rebuildInRuns(
  db: Db,
  lease: Lease,
  pending: PendingSession,
  config: DeriveConfig,
): Promise<Projection | undefined> {
  const { sessionId } = pending;
  const surveyed = await survey(db, pending, config.version);
  if (!surveyed || isFork(surveyed.inputs.forkCopies)) return undefined;

  const { inputs, lastUseAt } = surveyed;
  const saved = await readVerdicts(db, [{ sessionId, from: new Date(0) }]);
  const context = { pending, inputs, config, verdicts: verdictsFrom(saved.get(sessionId) ?? []) };
  let start = { firstSegment: 0, before: initialState([], inputs.forkCopies, config.prices) };
  const faults: Fault[] = [];
  for await (const run of segmentRuns(db, sessionId, { withTexts: true, lastUseAt })) {
    const rows = await deriveRows(context, { ...start, ...run });
    faults.push(...rows.faults);
    const { nextAt } = run;
    if (nextAt === undefined) return finishProjection(db, context, { ...rows, faults });
    await db.transaction(async (tx) => {
      if (await lease.keep(tx, sessionId)) await writeRun(tx, pending, rows, nextAt);
    });
    start = { firstSegment: rows.firstSegment + rows.segments.length, before: rows.endState };
  }
  return undefined;
}
