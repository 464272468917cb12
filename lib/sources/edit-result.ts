import type { LineCounts, ReportedEdit } from "@/lib/model/changes";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { countOf, flag, listOf, objectOf, textOf } from "./fields";

/** What the collector leaves at the end of a string or list that was too long to send. */
const CUT = /\[cut by Hookscope: [^\n\]]*\]$/;
const MARK_CHARS = 80;

export const isCut = (text: unknown): boolean => typeof text !== "string" || CUT.test(text.slice(-MARK_CHARS));

/** As git counts them: a last line needs no line break. */
function countLines(text: string): number {
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

function countPatch(hunks: unknown[]): LineCounts | undefined {
  const counts = { added: 0, removed: 0 };
  for (const hunk of hunks) {
    const { lines } = objectOf(hunk);
    if (!Array.isArray(lines)) return undefined;
    for (const line of lines) {
      const sign = typeof line === "string" ? (line[0] ?? " ") : "?";
      if (sign === "+") counts.added++;
      else if (sign === "-") counts.removed++;
      else if (sign !== " " && sign !== "\\") return undefined;
    }
  }
  return counts;
}

/** Undefined where the result has no whole patch. An empty one can also mean that the file was too large to compare. */
export function lineCountsOf(result: JsonObject): LineCounts | undefined {
  const { lineCounts, structuredPatch, type, content, originalFile } = result;
  if (isJsonObject(lineCounts)) {
    const [added, removed] = [countOf(lineCounts.added), countOf(lineCounts.removed)];
    return added === undefined || removed === undefined ? undefined : { added, removed };
  }
  if (listOf(structuredPatch).length > 0) return countPatch(listOf(structuredPatch));
  if (typeof content !== "string" || isCut(content)) return undefined;
  if (type === "create") return { added: countLines(content), removed: 0 };
  return type === "update" && content === originalFile ? { added: 0, removed: 0 } : undefined;
}

export function editIn(response: unknown): ReportedEdit | undefined {
  const result = objectOf(response);
  const failedInNotebook = result.notebook_path !== undefined && textOf(result.error) !== undefined;
  if (result.staged === true || failedInNotebook) return { withheld: true };
  const [counts, created] = [lineCountsOf(result), flag(result.type === "create")];
  return counts || created ? { created, ...counts } : undefined;
}

/** `kept` is what is left of `whole` after masking, or at the metadata level. It gets the counts that its text no longer gives. */
export function withLineCounts(kept: JsonObject, whole: JsonObject): JsonObject {
  const field = whole.toolUseResult === undefined ? "tool_response" : "toolUseResult";
  const result = kept[field];
  const lineCounts = result !== whole[field] && lineCountsOf(objectOf(whole[field]));
  return lineCounts && isJsonObject(result) ? { ...kept, [field]: { ...result, lineCounts } } : kept;
}

/** A hook's input as Claude Code gave it, without what `withLineCounts` added. */
export function withoutLineCounts(payload: JsonObject): JsonObject {
  const { lineCounts, ...result } = objectOf(payload.tool_response);
  return lineCounts && lineCountsOf({ lineCounts }) ? { ...payload, tool_response: result } : payload;
}
