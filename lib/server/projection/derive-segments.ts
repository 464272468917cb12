import { setImmediate as yieldToOthers } from "node:timers/promises";
import { type DerivedSegment, deriveSegment } from "@/lib/derive";
import type { SegmentState } from "@/lib/derive/segment-state";
import type { Verdicts } from "@/lib/derive/verdicts";
import type { Fact } from "@/lib/model/fact";
import type { PriceBook } from "@/lib/pricing";
import type { SegmentRun } from "./load/segment-runs";

export interface Fault {
  recordId: string;
  at: number;
  message: string;
}

export interface ProjectedSegment extends DerivedSegment {
  facts: Fact[];
  faults: Fault[];
  isLast: boolean;
}

/** Beyond this many, the fault is no single record's, and the whole segment is set aside. */
const MAX_FAULTS = 20;

type Derive = (facts: Fact[]) => DerivedSegment;

function attempt(derive: Derive, facts: Fact[]): DerivedSegment | Error {
  try {
    return derive(facts);
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

/** The fact that ends the shortest opening of `facts` on which derive throws. */
function culpritOf(derive: Derive, facts: Fact[]): Fact | undefined {
  let [sound, broken] = [0, facts.length];
  while (broken - sound > 1) {
    const middle = (sound + broken) >>> 1;
    if (attempt(derive, facts.slice(0, middle)) instanceof Error) broken = middle;
    else sound = middle;
  }
  return facts[broken - 1];
}

/** An error's message could quote content; the place in the code is what a report needs. */
function placeOf({ name, stack = "" }: Error): string {
  const frame = stack.split("\n").find((line) => line.startsWith("    at ")) ?? "";
  return `${name} ${frame.trim()}`;
}

/** A record on which derive throws is set aside, so that it costs neither its session nor any other. */
function deriveAroundFaults(derive: Derive, facts: Fact[]): Omit<ProjectedSegment, "isLast"> {
  const faults: Fault[] = [];
  for (let sound = facts; ; ) {
    const result = attempt(derive, sound);
    if (!(result instanceof Error)) return { ...result, facts, faults };
    const culprit = culpritOf(derive, sound);
    if (!culprit) throw result;
    faults.push({ recordId: culprit.recordId, at: culprit.at, message: placeOf(result) });
    sound = faults.length < MAX_FAULTS ? sound.filter((fact) => fact.recordId !== culprit.recordId) : [];
  }
}

/** One at a time, so that a long session's spans need not all be in memory. */
export async function* deriveSegments(
  { pieces, nextAt }: SegmentRun,
  first: SegmentState,
  prices: PriceBook,
  verdicts: Verdicts,
): AsyncGenerator<ProjectedSegment> {
  let endState = first;
  for (const [index, piece] of pieces.entries()) {
    const isLast = nextAt === undefined && index === pieces.length - 1;
    const segment = deriveAroundFaults((sound) => deriveSegment(sound, endState, prices, isLast, verdicts), piece);
    yield { isLast, ...segment };
    endState = segment.endState;
    // A long session must not hold up the requests that this process also serves.
    if (index % 10 === 9) await yieldToOthers();
  }
}
