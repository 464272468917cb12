import { MASK } from "@/lib/common/mask";

export const MARKER = MASK;

export type Range = readonly [start: number, end: number];

/** Adds the places of the secrets in a text to `found`, in any order. */
export type Finder = (text: string, found: Range[]) => void;

/** Replaces each range with the marker; ranges that touch or overlap share one. */
export function mask(text: string, ranges: Range[]): string {
  let masked = "";
  let reached = -1;
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start > reached) masked += text.slice(Math.max(reached, 0), start) + MARKER;
    reached = Math.max(reached, end);
  }
  return masked + text.slice(Math.max(reached, 0));
}

export const sticky = (source: string) => new RegExp(source, "y");

/** What a sticky expression matches at a position, or "". */
export function matchAt(pattern: RegExp, text: string, position: number): string {
  pattern.lastIndex = position;
  return pattern.exec(text)?.[0] ?? "";
}
