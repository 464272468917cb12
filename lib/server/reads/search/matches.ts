import { fold, holds, splitAtMatches } from "@/lib/common/text-match";
import type { Match, Snippet } from "@/lib/model/api/search";
import type { StoredSpan } from "@/lib/model/span";
import { idOf, MIN_PARTIAL_ID_CHARS, textsOf } from "./fields";
import type { FoundSegment } from "./segment-pages";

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

function inId(id: string | undefined, needle: string): Snippet | undefined {
  if (id === undefined || (needle.length < MIN_PARTIAL_ID_CHARS && fold(id) !== needle)) return undefined;
  return snippetOf(id, needle);
}

function inSpan(span: StoredSpan, needle: string): Snippet | undefined {
  const texts = textsOf(span);
  const text = texts.find((field) => holds(field, needle));
  const snippet = text === undefined ? inId(idOf(span), needle) : snippetOf(text, needle);
  // A tool's name or an id alone would not tell one call from the next.
  const needsMore = snippet && span.summary && (text === undefined || text === span.name);
  return needsMore ? { ...snippet, after: `${snippet.after} · ${span.summary}` } : snippet;
}

/** A segment's matches for a folded needle, oldest first, and then the session itself. */
export function matchesIn(spans: StoredSpan[], segment: FoundSegment, needle: string): Match[] {
  const { sessionId, title, project, personId } = segment;
  const session = { sessionId, sessionTitle: title, project, personId };
  const matches = spans.flatMap((span): Match | [] => {
    const { id: spanId, startMs, name, status, kind } = span;
    const snippet = inSpan(span, needle);
    return snippet ? { spanId, at: new Date(startMs).toISOString(), name, status, kind, snippet, ...session } : [];
  });
  if (!segment.isLast) return matches;

  // A title is often the first prompt, which would be listed twice.
  const promptMatched = matches.some((match) => match.kind === "prompt");
  const snippet = inId(sessionId, needle) ?? (title === null || promptMatched ? undefined : snippetOf(title, needle));
  if (!snippet) return matches;
  const at = segment.at.toISOString();
  return [...matches, { ...session, spanId: null, at, snippet, kind: "session", name: "session", status: "ok" }];
}
