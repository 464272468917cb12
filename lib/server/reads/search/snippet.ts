import { splitAtMatches } from "@/lib/common/text-match";
import type { Snippet } from "@/lib/model/api/search";

const BEFORE_CHARS = 32;
const AFTER_CHARS = 120;
const CUT_WORD = /^[^ /]{0,12}(?: |(?=\/))/;

const oneLine = (text: string) => text.replace(/\s+/g, " ").replace(/^\p{Cs}|\p{Cs}$/gu, "");

/** The first match of a folded needle, as it was written and with the words around it. */
export function snippetOf(text: string, needle: string): Snippet | undefined {
  const [before = "", match, after = ""] = splitAtMatches(text, needle, 1);
  if (match === undefined) return undefined;
  const lead = oneLine(before.slice(-BEFORE_CHARS));
  return {
    before: before.length > BEFORE_CHARS ? `…${lead.replace(CUT_WORD, "")}` : lead,
    match: oneLine(match),
    after: oneLine(after.slice(0, AFTER_CHARS)) + (after.length > AFTER_CHARS ? "…" : ""),
  };
}
