import stripAnsi from "strip-ansi";
import { inPiecesOf } from "@/lib/common/lists";
import { counted } from "@/lib/common/wording";
import type { SessionDetail } from "@/lib/model/api/sessions";
import { describeChanges } from "@/lib/model/change-labels";
import { describeCaveat } from "@/lib/model/cost-caveat";
import type { Section } from "@/lib/model/detail";
import { isMessage, isPrompt, type StoredSpan } from "@/lib/model/span";
import type { Queryable } from "@/lib/server/db";
import { sectionsOf } from "@/lib/sources/detail";
import { getSessionChanges } from "../changes/get-session-changes";
import { blockOf, withReason } from "../timeline/get-span-detail";
import { contentExpiredThrough, listSegments, readSegments } from "../timeline/segments";
import { recordsOf } from "../timeline/span-records";
import { inline, sectionMarkdown } from "./markdown-text";

/** Bounds the payloads in memory. */
const SPANS_AT_ONCE = 200;

const dollars = (usd: number | null | undefined) => (usd == null ? "unknown" : `$${usd.toFixed(4)}`);
const line = (text: string) => inline(stripAnsi(text));

function head(session: SessionDetail, expiredThrough: Date | null): string {
  const facts = {
    Session: session.id,
    Project: session.project,
    Branch: session.branch,
    Person: session.personName,
    Started: session.startedAt,
    Models: session.models.join(", "),
    Counts: [
      counted(session.prompts, "prompt"),
      counted(session.toolCalls, "tool call"),
      counted(session.failedToolCalls, "failed call"),
      counted(session.blocks, "block"),
    ].join(", "),
    "Cost at list prices or your own rates":
      dollars(session.costUsd) + (session.unpricedTokens > 0 ? ", without models that have no price" : ""),
    "About the cost": session.caveats.map(describeCaveat).join(" "),
    "Content expired through": expiredThrough?.toISOString(),
  };
  const list = Object.entries(facts).flatMap(([label, value]) => (value ? `- ${label}: ${line(value)}` : []));
  return `# ${line(session.title ?? "Untitled session")}\n\n${list.join("\n")}\n`;
}

function titleOf(span: StoredSpan): string {
  if (span.kind === "switch") return `Model switch from ${span.fromModel ?? "unknown"} to ${span.model ?? "unknown"}`;
  if (isPrompt(span)) return span.name === "prompt" ? "Prompt" : `Prompt (${span.name})`;
  if (isMessage(span)) return span.model ? `Claude (${span.model})` : "Claude";
  return span.kind === "tool" || span.kind === "event" ? span.name : `${span.name} (${span.kind})`;
}

function spanMarkdown(span: StoredSpan, content: Section[], subagent: StoredSpan | undefined): string {
  const sections = content.map(sectionMarkdown);
  if (isMessage(span) && !isPrompt(span) && sections.length === 0) return "";
  const notes = [
    new Date(span.startMs).toISOString(),
    subagent && `in the subagent ${subagent.name}`,
    span.status !== "ok" && (span.blockedBy ? `blocked by: ${span.blockedBy}` : span.status),
    span.costUsd !== undefined && `cost ${dollars(span.costUsd)}`,
  ];
  const heading = `${span.kind === "prompt" ? "##" : "###"} ${line(titleOf(span))}`;
  return `\n${[heading, line(notes.filter(Boolean).join(" · ")), ...sections].join("\n\n")}\n`;
}

/** The session in time order, with each prompt, reply, command, output and diff in full. */
export async function* sessionMarkdown(db: Queryable, session: SessionDetail): AsyncGenerator<string> {
  yield head(session, await contentExpiredThrough(db, session.id));
  for (const { title, lines } of describeChanges(await getSessionChanges(db, session.id)))
    yield `\n## ${title}\n\n${lines.map((text) => `- ${line(text)}\n`).join("")}`;
  for await (const segment of readSegments(db, session.id, await listSegments(db, session.id))) {
    const subagents = new Map(segment.spans.filter(({ kind }) => kind === "subagent").map((span) => [span.id, span]));
    // The event that ends a turn repeats its last reply.
    const replied = new Set(
      segment.spans.filter((span) => span.thread === "main" && span.summary).map((span) => span.turnId),
    );
    const shown = segment.spans.filter(
      (span) => !(span.kind === "event" && isMessage(span) && replied.has(span.turnId)),
    );
    for (const spans of inPiecesOf(SPANS_AT_ONCE, shown)) {
      const recordsFor = await recordsOf(
        db,
        session.id,
        spans.map((span) => ({ span, segment })),
      );
      for (const span of spans) {
        const block = await blockOf(db, session.id, { span, segment });
        yield spanMarkdown(
          span,
          withReason(sectionsOf(span, recordsFor(span)), block?.reason),
          subagents.get(span.parentId ?? ""),
        );
      }
    }
  }
}
