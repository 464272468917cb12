// What search and Find look at. The signatures and the matching both read this, so they cannot disagree.
import { inPiecesOf, inPiecesUpTo, sumOf } from "@/lib/common/lists";
import { withoutEmphasis } from "@/lib/common/shown-text";
import type { Section } from "@/lib/model/detail";
import { diffSides, textOfLines } from "@/lib/model/diff-sides";
import { isMessage, isPrompt, type StoredSpan } from "@/lib/model/span";
import { type Queryable, sql } from "@/lib/server/db";
import { listRecordKeys } from "@/lib/server/store";
import { sectionsOf } from "@/lib/sources/detail";
import { oneLine } from "@/lib/sources/excerpt";
import { recordsOf } from "../timeline/span-records";

export interface SpanText {
  /** The title that it has in the span's panel. Null for what the row itself shows. */
  part: string | null;
  text: string;
  /** Its lines are those of that part. */
  hasLines?: true;
}

const SPANS_PER_READ = 128;
const BYTES_PER_READ = 4 * 1024 * 1024;

/** A prompt's id or a tool-use id. */
export const idOf = ({ kind, id }: StoredSpan): string | undefined =>
  kind === "prompt" || kind === "tool" ? id : undefined;

/** A summary often only repeats the start of a command or text. */
function ownSummary({ kind, status, text, target, summary }: StoredSpan): string | undefined {
  if (kind === "tool") return target?.command === undefined && summary !== target?.path ? summary : undefined;
  if (isPrompt({ kind })) return text === undefined ? summary : undefined;
  return kind === "subagent" || kind === "hook" || status === "failed" ? summary : undefined;
}

function rowTexts(span: StoredSpan): SpanText[] {
  const { kind, name, text, target } = span;
  const toolName = kind === "tool" || kind === "subagent" ? name : undefined;
  const fields = [target?.command, target?.path, target?.url, target?.name, text, ownSummary(span), toolName];
  return fields.flatMap((field) => (field ? { part: null, text: field } : []));
}

/** The strings of a text that is JSON, as they read without its escapes. */
function unescapedStrings(text: string): string[] {
  if (!/^\s*[[{]/.test(text) || !text.includes("\\")) return [];
  const strings: string[] = [];
  try {
    JSON.parse(text, (_, value) => typeof value === "string" && strings.push(value));
  } catch {
    return [];
  }
  return strings;
}

function sectionTexts(span: StoredSpan, section: Section): SpanText[] {
  const parts = (texts: string[]) => texts.map((text) => ({ part: section.title, text }));
  switch (section.type) {
    case "diff":
      return parts(diffSides(section.lines).map(textOfLines));
    case "checklist":
      return parts(section.items.map(({ text }) => text));
    case "fields": {
      // One word in an event's field is a code or an id, which nobody said.
      const values = section.fields.map(({ value }) => value);
      return parts(span.kind === "tool" ? values : values.filter((value) => value.includes(" ")));
    }
    default: {
      const { title, format, text } = section;
      const asRead = format === "markdown" ? [withoutEmphasis(text)] : unescapedStrings(text);
      return [{ part: title, text, hasLines: true }, ...parts(asRead.filter((other) => other !== text))];
    }
  }
}

/** The hook that ends a turn or a subagent carries its last reply, which the transcript may have given already. */
function repeatsReply(span: StoredSpan, section: Section, segment: StoredSpan[]): boolean {
  if (section.type !== "text" || !(span.kind === "subagent" || (span.kind === "event" && isMessage(span))))
    return false;
  const start = oneLine(section.text);
  return segment.some(
    ({ kind, turnId, summary }) => kind === "response" && turnId === span.turnId && summary === start,
  );
}

async function inBoundedReads(db: Queryable, sessionId: string, spans: StoredSpan[]): Promise<StoredSpan[][]> {
  const keys = await listRecordKeys(db, sessionId, sql`id = ANY(${spans.flatMap((span) => span.recordIds)})`);
  const bytes = new Map(keys.map((key) => [key.id, key.bytes]));
  return inPiecesUpTo(BYTES_PER_READ, spans, (span) => sumOf(span.recordIds, (id) => bytes.get(id)));
}

/**
 * Each of `spans`, in their order, with all that its panel and row say. `segment` is all the spans of their segment.
 * Only a span's own records are read, so a fork's copies of its parent are not.
 */
export async function* readSpanTexts(
  db: Queryable,
  sessionId: string,
  spans: StoredSpan[],
  segment = spans,
): AsyncGenerator<{ span: StoredSpan; texts: SpanText[] }> {
  for (const many of inPiecesOf(SPANS_PER_READ, spans)) {
    for (const some of await inBoundedReads(db, sessionId, many)) {
      const recordsFor = await recordsOf(
        db,
        sessionId,
        some.map((span) => ({ span })),
      );
      for (const span of some) {
        const sections = sectionsOf(span, recordsFor(span)).filter((section) => !repeatsReply(span, section, segment));
        // A call's table of options is the least telling of its parts.
        sections.sort((a, b) => Number(a.type === "fields") - Number(b.type === "fields"));
        yield { span, texts: [...sections.flatMap((section) => sectionTexts(span, section)), ...rowTexts(span)] };
      }
    }
  }
}
