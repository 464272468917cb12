// Apart from the schemas, so that a page that shows a diff does not load zod.
import type { DiffLine } from "./detail";

/** The text after and before a change, each with the lines that stay. */
export const diffSides = (lines: DiffLine[]): DiffLine[][] =>
  ["removed", "added"].map((other) => lines.filter(({ change }) => change !== other));

export const textOfLines = (lines: DiffLine[]): string => lines.map(({ text }) => text).join("\n");
