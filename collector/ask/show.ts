import { groupBy } from "@/lib/common/lists";
import { formatDateTime, formatDuration, formatModel } from "@/lib/display/format";
import { statusLabel, summaryOf, titleOf } from "@/lib/display/timeline/labels";
import { MAX_PAGE_ITEMS } from "@/lib/model/limits";
import { isMessage, isPrompt, type Span } from "@/lib/model/span";
import { describeBlock } from "./blocks";
import { whatChanged } from "./changes";
import { findSession, type Place } from "./find-session";
import type { Paging } from "./question";
import type { Reader } from "./reader";
import { describeSession } from "./sessions";
import { clip, cost, dotted, indented, type Line, Refusal, type Reply, section } from "./text";
import { whyExpensive } from "./why-expensive";

const MOST_BLOCKS = 3;

async function allSpans(reader: Reader, id: string): Promise<Span[]> {
  const spans: Span[] = [];
  let cursor: string | null = null;
  do {
    const input: { id: string; limit: number; cursor: string | null } = { id, limit: MAX_PAGE_ITEMS, cursor };
    const page = await reader.get("/api/v1/sessions/{id}/timeline", input);
    spans.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return spans;
}

function describeTurn(prompt: Span, rows: Span[]): Line[] {
  const calls = [...groupBy(rows, (span) => (span.kind === "tool" ? titleOf(span) : undefined))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([tool, { length }]) => `${tool} ×${length}`);
  const reply = rows.findLast((span) => isMessage(span) && !isPrompt(span) && !span.parentId && span.summary);
  return [
    `${formatDateTime(prompt.startMs)}  ${titleOf(prompt)}: ${clip(summaryOf(prompt)) || "no text on record"}`,
    ...indented(
      dotted(
        prompt.costUsd !== undefined && cost(prompt.costUsd),
        prompt.durationMs !== null && formatDuration(prompt.durationMs),
        statusLabel(prompt) ?? (prompt.status !== "ok" && prompt.status),
        clip(calls.join(", ")),
      ),
      ...rows
        .filter(({ kind }) => kind === "switch")
        .map((span) => dotted(titleOf(span), summaryOf(span), statusLabel(span))),
      reply && `Claude: ${clip(summaryOf(reply))}`,
    ),
  ];
}

/** A page of turns, oldest first. Its cursor is the number of turns before it. */
function whatHappened(spans: Span[], { limit, cursor = "0" }: Paging) {
  const prompts = spans.filter(({ kind }) => kind === "prompt");
  const start = Number(cursor);
  if (!/^\d+$/.test(cursor) || (start > 0 && start >= prompts.length)) {
    throw new Refusal(`The cursor is the number of turns to skip, and this session has ${prompts.length}.`);
  }
  const end = Math.min(start + limit, prompts.length);
  const rowsOf = groupBy(spans, ({ turnId }) => turnId);
  const turns = prompts.slice(start, end).flatMap((prompt) => describeTurn(prompt, rowsOf.get(prompt.id) ?? []));
  return {
    lines: section(`What happened: turns ${start + 1} to ${end} of ${prompts.length}`, turns),
    nextCursor: end < prompts.length ? String(end) : null,
  };
}

async function latestBlocks(reader: Reader, session: string, count: number): Promise<Line[]> {
  if (count === 0) return [];
  const { items } = await reader.get("/api/v1/blocks", { session, sort: "recent", limit: MOST_BLOCKS });
  const blocks = await Promise.all(items.map((block) => describeBlock(reader, block)));
  return section(count > items.length ? `The latest ${items.length} of ${count} blocks` : "Blocks", blocks.flat());
}

export async function askShow(reader: Reader, question: Paging & { session: string }, place: Place): Promise<Reply> {
  const { id } = await findSession(reader, question.session, place);
  const session = await reader.get("/api/v1/sessions/{id}", { id });
  const head = [
    ...describeSession(reader, session),
    ...indented(
      dotted(
        session.models.map(formatModel).join(", "),
        session.cwd,
        session.parent && `forked from ${session.parent.id}`,
      ),
      session.contentExpired && "Some or all of its content has expired.",
    ),
  ];
  if (!session.readable) {
    return {
      json: session,
      lines: [...head, "", "It is someone else's, and they have not shared it."],
      nextCursor: null,
    };
  }
  const spans = await allSpans(reader, id);
  const { lines: turns, nextCursor } = whatHappened(spans, question);
  // Later pages only go on with the turns.
  if (Number(question.cursor) > 0) return { json: session, lines: [head[0], ...turns], nextCursor };
  const [why, changes, blocks] = await Promise.all([
    whyExpensive(reader, session, spans),
    whatChanged(reader, id),
    latestBlocks(reader, id, session.blocks),
  ]);
  const lines = [...head, ...why, ...changes, ...blocks, ...section("Not on record", session.unknowns), ...turns];
  return { json: session, lines, nextCursor };
}
