import { DERIVE_VERSION } from "@/lib/derive";
import { initialState } from "@/lib/derive/segment-state";
import { withoutCopies } from "@/lib/derive/session/forks";
import { type SavedVerdict, verdictsFrom } from "@/lib/derive/verdicts";
import type { PriceBook } from "@/lib/pricing";
import type { Queryable } from "@/lib/server/db";
import { loadPriceBook } from "@/lib/server/watch/prices";
import { ADAPTER_VERSION } from "@/lib/sources";
import { deriveSegments, type Fault } from "./derive-segments";
import { withoutFuture } from "./last-activity";
import { loadSessionInputs, type SessionInputs } from "./load/session-inputs";
import { loadEndState, type SessionTail, widen } from "./load/session-tail";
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

export async function projectSession(
  db: Queryable,
  changed: SessionTail,
  relatedIds: string[],
  config: DeriveConfig,
  onVerdict?: (verdict: SavedVerdict) => void,
): Promise<Projection> {
  const { pending } = changed;
  const { sessionId, personId } = pending;
  const inputs = await loadSessionInputs(db, changed, relatedIds, config.version);
  if (changed.firstSegment > 0 && inputs.state.inputsDigest !== pending.state?.inputsDigest) {
    return projectSession(db, await widen(db, changed, 0), relatedIds, config, onVerdict);
  }

  const { firstSegment, facts } = changed;
  const { own, copies } = withoutCopies(facts, inputs.forkCopies);
  let endState =
    firstSegment === 0
      ? initialState(copies, inputs.forkCopies, config.prices)
      : await loadEndState(db, sessionId, firstSegment - 1);
  const emptyAt = (facts.findLast((fact) => fact.kind !== "row") ?? facts.at(-1))?.at ?? 0;
  const segments: TableRows[] = [];
  const faults: Fault[] = [];
  const verdicts = verdictsFrom(changed.verdicts, onVerdict);
  for await (const projected of deriveSegments(own, endState, config.prices, verdicts)) {
    const key = { sessionId, segment: firstSegment + segments.length, personId, project: inputs.project };
    segments.push(await segmentRows(key, projected, emptyAt));
    faults.push(...projected.faults);
    endState = projected.endState;
  }
  const row = { ...sessionRow(pending, inputs, endState, emptyAt), deriveVersion: config.version };
  const session = await withoutFuture(db, sessionId, row, new Date());
  return { pending, firstSegment, inputs, session, segments, faults };
}
