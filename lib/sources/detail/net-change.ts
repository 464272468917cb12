import { diffArrays } from "diff";
import { sumOf } from "@/lib/common/lists";
import { MASK } from "@/lib/common/mask";
import type { LineCounts } from "@/lib/model/changes";
import type { JsonObject } from "@/lib/model/record";
import { isCut } from "../edit-result";
import { countOf, objectOf, objectsOf, stringsOf } from "../fields";
import { linesOf } from "./diff";

const MAX_FILE_LINES = 100_000;
/** Diffing takes the square of this. */
const MAX_CHANGED_LINES = 2000;
/** No line holds a line break, so this sets apart a last line that lacks one, as git does. */
const UNENDED = "\n";

/** A line of the file. Its text is known once a patch has shown it. */
interface Line {
  text?: string;
}

interface Hunk {
  /** How many lines of the old file precede it. */
  start: number;
  lines: { sign: string; text: string }[];
}

/** Claude Code's patches show a leading tab as two spaces, and no carriage return. */
const comparable = (text: string) => text.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length)).replace(/\r$/, "");

function hunksOf({ type, content, structuredPatch }: JsonObject): Hunk[] | undefined {
  const isNew = type === "create" && typeof content === "string";
  if (isNew && isCut(content)) return undefined;
  const patch = isNew
    ? [
        {
          oldStart: 1,
          lines: [...linesOf(content).map((text) => `+${text}`), ...(content.endsWith("\n") ? [] : ["\\"])],
        },
      ]
    : objectsOf(structuredPatch);
  const hunks: Hunk[] = [];
  for (const hunk of patch) {
    const [oldStart, signed] = [countOf(hunk.oldStart), stringsOf(hunk.lines)];
    // Two different secrets are masked alike.
    if (oldStart === undefined || signed.some((line) => line.startsWith("-") && line.includes(MASK))) return undefined;
    const lines = signed.flatMap((line, index) => {
      const text = comparable(line.slice(1)) + (signed[index + 1]?.startsWith("\\") ? UNENDED : "");
      return line.startsWith("\\") ? [] : { sign: line[0] ?? " ", text };
    });
    hunks.push({ start: Math.max(0, oldStart - 1), lines });
  }
  return hunks;
}

/** A file of which only the parts that its patches show are known. */
class PatchedFile {
  readonly before: Line[] = [];
  now: Line[] = [];

  constructor(private readonly isNew: boolean) {}

  /** Lines that no patch has reached are the same before and after. */
  private reach(length: number): boolean {
    if (length <= this.now.length) return true;
    if (this.isNew || length > MAX_FILE_LINES) return false;
    while (this.now.length < length) {
      const line = {};
      this.before.push(line);
      this.now.push(line);
    }
    return true;
  }

  /** False if the hunk was made from another text, so that something else changed the file meanwhile. */
  apply({ start, lines }: Hunk): boolean {
    if (!this.reach(start + lines.filter(({ sign }) => sign !== "+").length)) return false;
    const replacement: Line[] = [];
    let end = start;
    for (const { sign, text } of lines) {
      const line = sign === "+" ? { text } : (this.now[end++] as Line);
      line.text ??= text;
      if (line.text !== text) return false;
      if (sign !== "-") replacement.push(line);
    }
    this.now = this.now.slice(0, start).concat(replacement, this.now.slice(end));
    return true;
  }
}

/**
 * What one file's edits, given as the payloads of their results, come to together: a line that was changed twice counts
 * once, and one that was put back not at all. Undefined where they do not fit together.
 */
export function netChangeOf(payloads: JsonObject[]): LineCounts | undefined {
  const results = payloads.map((payload) => objectOf(payload.toolUseResult ?? payload.tool_response));
  const file = new PatchedFile(results[0]?.type === "create");
  for (const [index, result] of results.entries()) {
    const hunks = index > 0 && result.type === "create" ? undefined : hunksOf(result);
    // From the bottom up, so that each hunk finds its lines at their old numbers.
    if (!hunks?.toReversed().every((hunk) => file.apply(hunk))) return undefined;
  }
  if (file.before.length === 0) return { added: file.now.length, removed: 0 };
  const comparator = (a: Line, b: Line) => a === b || (a.text !== undefined && a.text === b.text);
  const parts = diffArrays(file.before, file.now, { comparator, maxEditLength: MAX_CHANGED_LINES });
  const count = (change: keyof LineCounts) => sumOf(parts ?? [], (part) => (part[change] ? part.count : 0));
  return parts && { added: count("added"), removed: count("removed") };
}
