import { isDeepStrictEqual } from "node:util";
import { groupBy } from "@/lib/common/lists";
import type { Span } from "@/lib/model/span";
import type { Bounds } from "../truth";

/** What the product had to go by, besides the transcripts. */
export interface Sources {
  hooks: boolean;
  telemetry: boolean;
}

/** Files are stamped by a clock that ticks every few milliseconds, and lengths of time are rounded. */
const CLOCK_MS = 12;
/** An async hook's event is stamped when its shell runs, which on a busy machine is well after the event. */
const HOOK_LAG_MS = 2000;
/** The product keeps each request's cost in whole billionths of a dollar. */
const USD_PRECISION = 1e-6;

const show = (value: unknown) => JSON.stringify(value) ?? "nothing";

/** Collects, one sentence each, where the product says something else than what happened. */
export class Differences {
  constructor(
    readonly sources: Sources,
    private readonly subject: string,
    readonly found: string[] = [],
  ) {}

  about(subject: string): Differences {
    return new Differences(this.sources, `${this.subject}, ${subject}`, this.found);
  }

  note(text: string): void {
    this.found.push(`${this.subject}: ${text}`);
  }

  equal(what: string, shown: unknown, expected: unknown): boolean {
    const same = isDeepStrictEqual(shown, expected);
    if (!same) this.note(`${what} is ${show(shown)}, not ${show(expected)}`);
    return same;
  }

  /** Names only the first item that differs. */
  list(what: string, shown: unknown[], expected: unknown[]): boolean {
    const length = Math.max(shown.length, expected.length);
    return Array.from({ length }).every((_, index) => this.equal(`${what} ${index}`, shown[index], expected[index]));
  }

  usd(what: string, shown: number | null | undefined, expected: number): void {
    if (!(Math.abs((shown ?? 0) - expected) < USD_PRECISION)) this.equal(what, shown, expected);
  }

  /** Compares how often each key occurs. */
  tally(what: string, shown: string[], expected: string[]): void {
    const [ours, theirs] = [expected, shown].map((keys) => groupBy(keys, (key) => key));
    for (const key of new Set([...expected, ...shown])) {
      this.equal(`the number of ${what} "${key}"`, theirs.get(key)?.length ?? 0, ours.get(key)?.length ?? 0);
    }
  }

  within(what: string, shownMs: number | null | undefined, leastMs: number, mostMs = Infinity): void {
    if (shownMs === null || shownMs === undefined) this.note(`${what} is unknown`);
    else if (shownMs < leastMs - CLOCK_MS) this.note(`${what} is ${leastMs - shownMs} ms under its least`);
    else if (shownMs > mostMs + CLOCK_MS) this.note(`${what} is ${shownMs - mostMs} ms over its most`);
  }

  start({ startMs }: Span, { startedAfter, startedBy = Infinity }: Bounds): void {
    this.within("the start", startMs, startedAfter, startedBy + this.lagMs);
  }

  end({ startMs, durationMs }: Span, { startedAfter, endedAfter = startedAfter, endedBy = Infinity }: Bounds): void {
    this.within("the end", durationMs === null ? null : startMs + durationMs, endedAfter, endedBy + this.lagMs);
  }

  get lagMs(): number {
    return this.sources.hooks ? HOOK_LAG_MS : 0;
  }
}
