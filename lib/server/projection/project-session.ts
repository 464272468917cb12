import { DERIVE_VERSION } from "@/lib/derive";
import { firstCarry } from "@/lib/derive/carry";
import { withoutCopies } from "@/lib/derive/session/lineage";
import { type SavedVerdict, verdictsFrom } from "@/lib/derive/verdicts";
import type { PriceBook } from "@/lib/pricing";
import type { Queryable } from "@/lib/server/db";
import { loadPriceBook } from "@/lib/server/watch/prices";
import { ADAPTER_VERSION } from "@/lib/sources";
import type { Backlog } from "./backlog";
import { deriveSegments, type Fault } from "./derive-window";
import { withoutFuture } from "./last-activity";
import { type Premises, premisesOf } from "./premises";
import { segmentRows, sessionRow, type TableRows } from "./table-rows";
import { loadCarry, type Window, widen } from "./window";

/** The prices and the code that rows are derived with. */
export interface Rules {
  prices: PriceBook;
  version: string;
}

export async function loadRules(db: Queryable): Promise<Rules> {
  const { book, version } = await loadPriceBook(db);
  return { prices: book, version: `${ADAPTER_VERSION}.${DERIVE_VERSION}.${version}` };
}

/** What replaces a session's rows from `firstSegment` on. */
export interface Projection {
  backlog: Backlog;
  firstSegment: number;
  premises: Premises;
  session: object;
  segments: TableRows[];
  faults: Fault[];
}

export async function projectSession(
  db: Queryable,
  changed: Window,
  relatives: string[],
  rules: Rules,
  onVerdict?: (verdict: SavedVerdict) => void,
): Promise<Projection> {
  const { backlog } = changed;
  const { sessionId, personId } = backlog;
  const premises = await premisesOf(db, changed, relatives, rules.version);
  if (changed.firstSegment > 0 && premises.memory.premisesDigest !== backlog.memory?.premisesDigest) {
    return projectSession(db, await widen(db, changed, 0), relatives, rules, onVerdict);
  }

  const { firstSegment, facts } = changed;
  const { own, copies } = withoutCopies(facts, premises.inheritance);
  let carry =
    firstSegment === 0
      ? firstCarry(copies, premises.inheritance, rules.prices)
      : await loadCarry(db, sessionId, firstSegment - 1);
  const emptyAt = (facts.findLast((fact) => fact.kind !== "row") ?? facts.at(-1))?.at ?? 0;
  const segments: TableRows[] = [];
  const faults: Fault[] = [];
  const verdicts = verdictsFrom(changed.verdicts, onVerdict);
  for await (const projected of deriveSegments(own, carry, rules.prices, verdicts)) {
    const key = { sessionId, segment: firstSegment + segments.length, personId, project: premises.project };
    segments.push(await segmentRows(key, projected, emptyAt));
    faults.push(...projected.faults);
    carry = projected.carry;
  }
  const row = { ...sessionRow(backlog, premises, carry, emptyAt), deriveVersion: rules.version };
  const session = await withoutFuture(db, sessionId, row, new Date());
  return { backlog, firstSegment, premises, session, segments, faults };
}
