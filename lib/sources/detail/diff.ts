import { structuredPatch } from "diff";
import type { DiffLine } from "@/lib/model/detail";
import { countOf, objectsOf } from "../fields";

/** Diffing takes the square of this; past it, all of the old text is shown removed and all of the new added. */
const MAX_CHANGED_LINES = 1000;
const CHANGES: Record<string, DiffLine["change"]> = { "+": "added", "-": "removed", " ": "same" };
const GAP: DiffLine = { change: "gap", text: "" };

export const withGaps = (parts: DiffLine[][]): DiffLine[] =>
  parts.flatMap((part, i) => (i > 0 ? [GAP, ...part] : part));

/** Claude Code's patches and the `diff` package's have the same hunks. */
export function linesOfHunks(hunks: unknown): DiffLine[] {
  const parts = objectsOf(hunks).map((hunk) => {
    let oldLine = countOf(hunk.oldStart) ?? 1;
    let newLine = countOf(hunk.newStart) ?? 1;
    return (Array.isArray(hunk.lines) ? hunk.lines : [])
      .filter((line) => typeof line === "string")
      .flatMap((signed): DiffLine[] => {
        const change = CHANGES[signed[0] ?? " "];
        if (!change) return [];
        const line = change === "removed" ? oldLine : newLine;
        if (change !== "added") oldLine++;
        if (change !== "removed") newLine++;
        return [{ change, text: signed.slice(1), line }];
      });
  });
  return withGaps(parts);
}

/** A closing line break begins no further line. */
export const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

const everyLine = (change: DiffLine["change"], text: string): DiffLine[] =>
  linesOf(text).map((line) => ({ change, text: line }));

/** The difference between two fragments, whose place in the file is not known. */
export function diffFragments(before: string, after: string): DiffLine[] {
  const [from, to] = [before, after].map((text) => (text === "" || text.endsWith("\n") ? text : `${text}\n`));
  const patch = structuredPatch("", "", from ?? "", to ?? "", "", "", { context: 4, maxEditLength: MAX_CHANGED_LINES });
  if (!patch) return [...everyLine("removed", before), ...everyLine("added", after)];
  return linesOfHunks(patch.hunks).map(({ change, text }) => ({ change, text }));
}
