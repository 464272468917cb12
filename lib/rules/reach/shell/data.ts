import type { FileSet } from "./file-set";

/**
 * How much of a file is left in a text, from most to least. `part` is whatever a program made of it, `given` that an
 * unknown program had it, `keys` an attempt to leave its values out, and `measure` a count or a checksum.
 */
const VIEWS = ["whole", "lines", "part", "given", "keys", "measure"] as const;
export type View = (typeof VIEWS)[number];

export interface Source {
  files: FileSet;
  view: View;
  /** How the text says which file a line comes from. A `prefix` is left out where only one file is searched. */
  labels?: "prefix" | "heading";
  /** What the lines were searched for. */
  pattern?: string;
}

/** A word, a variable or a stream, as far as it can be known without running anything. */
export interface Data {
  /** With `CONTENT` and `UNKNOWN` for what is not spelled out. */
  text: string;
  /** The files whose content it carries. */
  sources: Source[];
  /** The files whose names it lists. */
  names: FileSet[];
  /** The shell expands its wildcards. */
  glob?: boolean;
}

export const CONTENT = "\uE000";
export const UNKNOWN = "\uE001";
export const isSpelledOut = (text: string): boolean => !text.includes(CONTENT) && !text.includes(UNKNOWN);

/** A variable that is added to itself doubles with every command. */
const MAX_TEXT = 65_536;
const MAX_ITEMS = 100;

export const literal = (text: string): Data => ({ text, sources: [], names: [] });
export const carrying = (sources: Source[]): Data => ({ text: sources.length > 0 ? CONTENT : "", sources, names: [] });
export const listing = (names: FileSet[]): Data => ({ text: UNKNOWN, sources: [], names });
export const NOTHING = literal("");
export const NOISE = literal(UNKNOWN);

export const joined = (parts: Data[], gap = ""): Data => ({
  text: parts
    .map(({ text }) => text)
    .join(gap)
    .slice(0, MAX_TEXT),
  sources: [...new Set(parts.flatMap(({ sources }) => sources))].slice(0, MAX_ITEMS),
  names: [...new Set(parts.flatMap(({ names }) => names))].slice(0, MAX_ITEMS),
  glob: parts.some(({ glob }) => glob),
});

export const holdsValues = ({ view }: { view: View }): boolean => view !== "keys" && view !== "measure";

export const lesserView = (a: View, b: View): View => (VIEWS.indexOf(a) > VIEWS.indexOf(b) ? a : b);

/** What is left of `data` after a filter. */
export function narrowed(data: Data, view: View, pattern?: string): Data {
  const keepsLines = view === "whole" || view === "lines";
  const sources = data.sources.map((source): Source => {
    const keepsLabels = keepsLines && !(pattern !== undefined && source.labels === "heading");
    const labels = keepsLabels ? source.labels : undefined;
    return { ...source, view: lesserView(source.view, view), labels, pattern: pattern ?? source.pattern };
  });
  return { ...data, sources, names: holdsValues({ view }) ? data.names : [] };
}

/** The words of a text, as `xargs` or an unquoted variable splits it. */
export function wordsIn(data: Data): Data[] {
  const words = data.text.split(/[\s\0]+/, MAX_ITEMS).filter(Boolean);
  return words.map((text) => ({ ...(isSpelledOut(text) ? NOTHING : data), text, glob: /[*?[]/.test(text) }));
}
