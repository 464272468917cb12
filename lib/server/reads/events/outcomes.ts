import { groupBy } from "@/lib/common/lists";
import { BLOCKS_ON } from "@/lib/derive/blocks/refusals";
import { causeOf, HOOK_LAG_MS } from "@/lib/derive/correlate";
import type { EventOutcome, ListedEvent } from "@/lib/model/api/events";
import type { StoredSpan } from "@/lib/model/span";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { readSpans } from "@/lib/server/store";
import { readFolders } from "../sessions/read-folders";
import { listSegments, touching } from "../timeline/segments";

/** The events whose hooks have a say in whether a tool call runs. */
const BEFORE_A_CALL = ["PreToolUse", "PermissionRequest"];

/** What was decided in the segments that hold some events of one session. */
async function readDecisions(db: Queryable, sessionId: string, events: ListedEvent[]) {
  const times = events.map(({ at }) => Date.parse(at));
  const entries = touching(await listSegments(db, sessionId), Math.min(...times), Math.max(...times));
  const [from = 0, to = -1] = [entries[0]?.segment, entries.at(-1)?.segment];
  const within = sql`session_id = ${sessionId} AND segment BETWEEN ${from} AND ${to}`;
  const spans = (await readSpans(db, sessionId, { from, to })).flatMap((segment) => segment.spans);
  return {
    spansByRecord: groupBy(
      spans.flatMap((span) => span.recordIds.map((recordId) => ({ recordId, span }))),
      ({ recordId }) => recordId,
    ),
    spans,
    blocks: await db.query(sql`
      SELECT ${columns("blocks", "at", "spanId", "kind", "event", "by", "hook")} FROM blocks WHERE ${within}`),
    approvals: await db.query(sql`
      SELECT ${columns("approvals", "spanId", "outcome", "askedBy")} FROM approvals WHERE ${within}`),
    questions: await db.query(sql`
      SELECT ${columns("hook_runs", "event", "command", "spanId", "toolUseId")} FROM hook_runs
      WHERE ${within} AND answer IS NOT NULL`),
  };
}
type Decisions = Awaited<ReturnType<typeof readDecisions>>;
type Block = Decisions["blocks"][number];

/** Whether a block is that of an event's action. A hook that ends the turn stops no action, but for a prompt. */
function stops({ kind, event }: Block, name: string): boolean {
  if (BEFORE_A_CALL.includes(name)) return kind === "tool";
  if (kind === "turn" && !name.startsWith("UserPrompt")) return false;
  return event ? event === name : kind === BLOCKS_ON.get(name);
}

/** By the id of their event, the blocks that only time ties to one, such as a subagent's stop. */
async function placeLooseBlocks(db: Queryable, sessionId: string, name: string, decisions: Decisions) {
  const blocks = decisions.blocks.filter((block) => block.kind !== "tool" && stops(block, name));
  if (blocks.length === 0) return new Map<string | undefined, Block>();
  const rows = await db.query(sql`
    SELECT ${columns("records", "id", "at")} FROM records
    WHERE session_id = ${sessionId} AND source = 'hook' AND name = ${name} ORDER BY at`);
  const events = rows.map(({ id, at }) => ({ id, at: at.getTime() }));
  const tied = new Set(events.flatMap(({ id }) => decisions.spansByRecord.get(id)?.map(({ span }) => span.id) ?? []));
  const loose = blocks.filter(({ spanId }) => !tied.has(spanId));
  return new Map(loose.map((block) => [causeOf(events, block.at.getTime())?.id, block]));
}

function spanOf({ id, payload }: ListedEvent, { spansByRecord, spans }: Decisions): StoredSpan | undefined {
  const own = spansByRecord.get(id)?.map(({ span }) => span) ?? [];
  const call = payload?.tool_use_id;
  return own.find(({ blockId }) => blockId) ?? own[0] ?? spans.find((span) => span.id === call);
}

/** The row of the hook that put a call off. On a resume the call has a second event, which that row precedes. */
function deferralOf({ event, at }: ListedEvent, call: StoredSpan | undefined, { spans }: Decisions) {
  if (event !== "PreToolUse" || !call) return undefined;
  const isOfEvent = ({ startMs }: StoredSpan) => call.deferred || startMs + HOOK_LAG_MS >= Date.parse(at);
  return spans.find((row) => row.deferred && row.parentId === call.id && isOfEvent(row));
}

function outcomeOf(event: ListedEvent, decisions: Decisions, looseBlock: Block | undefined): EventOutcome {
  const name = event.event ?? "";
  const span = spanOf(event, decisions);
  const spanId = looseBlock?.spanId ?? span?.id ?? null;
  const isCall = BEFORE_A_CALL.includes(name);
  const block = looseBlock ?? decisions.blocks.find((one) => one.spanId === spanId && stops(one, name));
  const approval = isCall ? decisions.approvals.find((one) => one.spanId === spanId) : undefined;
  const question = decisions.questions.find((one) => one.event === name && (one.toolUseId ?? one.spanId) === spanId);
  const hasAskRule = approval?.askedBy === "rule";
  const plain = { isCertain: true, by: null, hookEvent: null, hook: null, hasAskRule, spanId };

  const deferral = deferralOf(event, span, decisions);
  if (deferral) return { ...plain, verdict: "asked", by: "hook", hookEvent: name, hook: deferral.summary ?? null };
  const wasOverruled = block && (block.by === "rule" || (block.by === "hook" && block.event === name));
  if (question && !wasOverruled) {
    return { ...plain, verdict: "asked", by: "hook", hookEvent: name, hook: question.command };
  }
  if (block) {
    const hookEvent = block.by === "hook" ? (block.event ?? name) : null;
    return { ...plain, verdict: "blocked", by: block.by, hookEvent, hook: block.hook };
  }
  if (approval?.outcome === "unasked") {
    return { ...plain, verdict: "allowed", by: "hook", hookEvent: "PermissionRequest" };
  }
  if (approval || name === "PermissionRequest") {
    return { ...plain, verdict: "asked", isCertain: approval?.outcome === "approved" };
  }
  const hasEnd = span !== undefined && span.status !== "open" && span.status !== "unknown";
  return { ...plain, verdict: "allowed", isCertain: hasEnd || !(isCall || name === "PreModelSwitch") };
}

/** The caller has checked that the viewer may read the events' sessions. */
export async function withOutcomes(db: Queryable, events: ListedEvent[]): Promise<ListedEvent[]> {
  const bySession = groupBy(events, ({ sessionId }) => sessionId);
  const folders = await readFolders(db, new Set(bySession.keys()));
  const outcomes = new Map<ListedEvent, EventOutcome>();
  for (const [sessionId, own] of bySession) {
    const decisions = await readDecisions(db, sessionId, own);
    for (const [name, alike] of groupBy(own, ({ event }) => event ?? "")) {
      const loose = await placeLooseBlocks(db, sessionId, name, decisions);
      for (const event of alike) outcomes.set(event, outcomeOf(event, decisions, loose.get(event.id)));
    }
  }
  return events.map((event) => ({
    ...event,
    outcome: outcomes.get(event),
    projectDir: folders.get(event.sessionId)?.projectDir ?? null,
  }));
}
