import { DERIVE_VERSION } from "@/lib/derive";
import { initialState, type SegmentState } from "@/lib/derive/segment-state";
import { splitSegments } from "@/lib/derive/segments";
import { withoutCopies } from "@/lib/derive/session/forks";
import { type SavedVerdict, type Verdicts, verdictsFrom } from "@/lib/derive/verdicts";
import type { Fact } from "@/lib/model/fact";
import type { PriceBook } from "@/lib/pricing";
import type { Queryable } from "@/lib/server/db";
import { loadPriceBook } from "@/lib/server/watch/prices";
import { ADAPTER_VERSION } from "@/lib/sources";
import { deriveSegments, type Fault } from "./derive-segments";
import { withoutFuture } from "./last-activity";
import type { Transcripts } from "./load/related-sessions";
import type { SegmentRun } from "./load/segment-runs";
import { extendOutline, outlineBefore, type SessionInputs, sessionInputsOf } from "./load/session-inputs";
import { loadEndState, type SessionTail } from "./load/session-tail";
import type { PendingSession } from "./queue/pending-sessions";
import { segmentRows, sessionRow, type TableRows } from "./write/table-rows";

/** The prices and the code that rows are derived with. */
export interface DeriveConfig {
  prices: PriceBook;
  version: string;
}

export async function loadDeriveConfig(db: Queryable): Promise<DeriveConfig> {
  const { book, version } = await loadPriceBook(db);
  return { prices: book, version: `${ADAPTER_VERSION}.${DERIVE_VERSION}.${version}` };
}

/** What replaces a session's rows from `firstSegment` on. */
export interface Projection {
  pending: PendingSession;
  firstSegment: number;
  inputs: SessionInputs;
  session: ReturnType<typeof sessionRow> & { deriveVersion: string };
  segments: TableRows[];
  faults: Fault[];
}

interface SessionContext {
  pending: PendingSession;
  inputs: SessionInputs;
  config: DeriveConfig;
  verdicts: Verdicts;
}

export interface DerivedRows extends Pick<Projection, "firstSegment" | "segments" | "faults"> {
  endState: SegmentState;
  emptyAt: number;
}

const lastActiveAt = (facts: Fact[]): number =>
  (facts.findLast((fact) => fact.kind !== "row") ?? facts.at(-1))?.at ?? 0;

export async function deriveRows(
  { pending: { sessionId, personId }, inputs, config, verdicts }: SessionContext,
  run: SegmentRun & { firstSegment: number; before: SegmentState },
  emptyAt = lastActiveAt(run.pieces.flat()),
): Promise<DerivedRows> {
  const { firstSegment, before } = run;
  const rows: DerivedRows = { firstSegment, segments: [], faults: [], endState: before, emptyAt };
  for await (const projected of deriveSegments(run, before, config.prices, verdicts)) {
    const key = { sessionId, segment: firstSegment + rows.segments.length, personId, project: inputs.project };
    rows.segments.push(await segmentRows(key, projected, emptyAt));
    rows.faults.push(...projected.faults);
    rows.endState = projected.endState;
  }
  return rows;
}

/** `rows` end with the session's last segment. */
export async function finishProjection(
  db: Queryable,
  { pending, inputs, config }: SessionContext,
  { endState, emptyAt, ...rows }: DerivedRows,
): Promise<Projection> {
  const row = { ...sessionRow(pending, inputs, endState, emptyAt), deriveVersion: config.version };
  return { pending, inputs, session: await withoutFuture(db, pending.sessionId, row, new Date()), ...rows };
}

/** Gives nothing if the segments before the tail must be derived again too. */
export async function projectSession(
  db: Queryable,
  tail: SessionTail,
  transcripts: Transcripts,
  config: DeriveConfig,
  onVerdict?: (verdict: SavedVerdict) => void,
): Promise<Projection | undefined> {
  const { pending, firstSegment, facts } = tail;
  const inputs = sessionInputsOf(pending, extendOutline(outlineBefore(tail), facts), transcripts, config.version);
  if (firstSegment > 0 && inputs.state.inputsDigest !== pending.state?.inputsDigest) return undefined;

  const { own, copies } = withoutCopies(facts, inputs.forkCopies);
  const before =
    firstSegment === 0
      ? initialState(copies, inputs.forkCopies, config.prices)
      : await loadEndState(db, pending.sessionId, firstSegment - 1);
  const context = { pending, inputs, config, verdicts: verdictsFrom(tail.verdicts, onVerdict) };
  const rows = await deriveRows(context, { firstSegment, before, pieces: splitSegments(own) }, lastActiveAt(facts));
  return finishProjection(db, context, rows);
}
