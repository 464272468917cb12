import type { Finder, Range } from "./ranges";

const FENCE = /-{4,5} ?(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
/** Leaves out the `n` of an escaped line break and the `+` of a diff. */
const BASE64_RUN = /(?<!\\)[A-Za-z0-9/][A-Za-z0-9+/]{3,}=*|(?<!\\)[A-Za-z0-9/][A-Za-z0-9+/]*=+/g;
/** Between two lines of a key there may be a line number, a file name or the key's headers. */
const MAX_GAP = 200;

const isKeyLine = (run: string) =>
  run.length >= 16 && (/^MII/.test(run) || (/[A-Z]/.test(run) && (/\d/.test(run) || run.length >= 60)));

interface Run {
  range: Range;
  isKeyLine: boolean;
}

function runsBetween(text: string, start: number, end: number): Run[] {
  return [...text.slice(start, end).matchAll(BASE64_RUN)]
    .filter(([run]) => !/^(?:\d+|REDACTED)$/.test(run))
    .map(({ 0: run, index }) => ({ range: [start + index, start + index + run.length], isKeyLine: isKeyLine(run) }));
}

/** The key lines that follow one another from a fence, in either direction. */
function chainFrom(fenceAt: number, runs: Run[]): Range[] {
  const chain: Range[] = [];
  let previous: Range = [fenceAt, fenceAt];
  for (const { range } of runs.filter((run) => run.isKeyLine)) {
    if (Math.max(range[0] - previous[1], previous[0] - range[1]) > MAX_GAP) break;
    chain.push(range);
    previous = range;
  }
  return chain;
}

/** Masks a key line by line, so that line numbers and diffs stay in step. `head` and `tail` show one fence only. */
export const findPrivateKeys: Finder = (text, found) => {
  if (!text.includes("PRIVATE KEY")) return;
  let start = 0;
  let opened = false;
  for (const fence of [...text.matchAll(FENCE), null]) {
    const end = fence?.index ?? text.length;
    const closed = fence?.[1] === "END";
    const runs = opened || closed ? runsBetween(text, start, end) : [];
    const forwards = opened ? chainFrom(start, runs) : [];
    const backwards = closed ? chainFrom(end, runs.toReversed()) : [];
    const lastLineEnd = backwards[0]?.[1] ?? end;
    const shortLastLine = runs.filter(({ range }) => range[0] >= lastLineEnd).map(({ range }) => range);
    for (const range of [...forwards, ...backwards, ...shortLastLine]) found.push(range);
    start = end + (fence?.[0].length ?? 0);
    opened = fence?.[1] === "BEGIN";
  }
};
