import { fold, holds, splitAtMatches } from "@/lib/common/text-match";
import type { Match, Snippet } from "@/lib/model/api/search";
import type { StoredSpan } from "@/lib/model/span";
import { idOf, type SpanText } from "./span-texts";

const BEFORE_CHARS = 32;
const AFTER_CHARS = 120;
const CUT_WORD = /^[^ /]{0,12}(?: |(?=\/))/;
/** A shorter piece of an id would match by chance, so it must be the whole id. */
const MIN_PARTIAL_ID_CHARS = 6;

export type Excerpt = Pick<Match, "snippet" | "part" | "line">;

const oneLine = (text: string) => text.replace(/\s+/g, " ").replace(/^\p{Cs}|\p{Cs}$/gu, "");

/** The first match of a folded needle, as it was written and with the words around it. */
export function excerptOf({ part, text, hasLines }: SpanText, needle: string): Excerpt | undefined {
  const [before = "", match, after = ""] = splitAtMatches(text, needle, 1);
  if (match === undefined) return undefined;
  const lead = oneLine(before.slice(-BEFORE_CHARS));
  const snippet: Snippet = {
    before: before.length > BEFORE_CHARS ? `…${lead.replace(CUT_WORD, "")}` : lead,
    match: oneLine(match),
    after: oneLine(after.slice(0, AFTER_CHARS)) + (after.length > AFTER_CHARS ? "…" : ""),
  };
  return { snippet, part, line: hasLines && text.includes("\n") ? before.split("\n").length : null };
}

function inId(id: string | undefined, needle: string): Excerpt | undefined {
  if (id === undefined || (needle.length < MIN_PARTIAL_ID_CHARS && fold(id) !== needle)) return undefined;
  return excerptOf({ part: null, text: id }, needle);
}

export function inSpan(span: StoredSpan, texts: SpanText[], needle: string): Excerpt | undefined {
  const found = texts.find(({ text }) => holds(text, needle));
  const excerpt = found ? excerptOf(found, needle) : inId(idOf(span), needle);
  // A tool's name or an id alone would not tell one call from the next.
  if (!excerpt || !span.summary || (found && found.text !== span.name)) return excerpt;
  return { ...excerpt, snippet: { ...excerpt.snippet, after: `${excerpt.snippet.after} · ${span.summary}` } };
}

/** A title is often the first prompt, which would be listed twice. */
export function inSession(sessionId: string, title: string | null, spans: StoredSpan[], needle: string) {
  const isTitle = title !== null && holds(title, needle);
  const isPrompted =
    isTitle && spans.some(({ kind, text, summary }) => kind === "prompt" && holds(text ?? summary, needle));
  return (
    inId(sessionId, needle) ?? (isTitle && !isPrompted ? excerptOf({ part: null, text: title }, needle) : undefined)
  );
}
