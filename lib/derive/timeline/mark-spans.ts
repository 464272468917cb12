import type { Fact } from "@/lib/model/fact";
import type { BlockRow, RequestRow, SwitchRow } from "@/lib/model/rows";
import type { SpanStatus, StoredSpan } from "@/lib/model/span";
import { toUsd } from "@/lib/model/usage";
import { type HookRun, hasFailed } from "../blocks/hook-runs";
import { isResume } from "../cost/announcements";
import type { MergedFacts } from "../merge";
import { runAt } from "./agents";
import type { Compaction } from "./compactions";
import { recordIdsOf, usageOf } from "./work-spans";

// Spans for what happens at a moment, between the prompts, responses and calls.

type Mark = Pick<StoredSpan, "id" | "kind" | "name"> & Partial<StoredSpan>;

export function mark(merged: MergedFacts, at: number, facts: readonly Fact[], fields: Mark): StoredSpan {
  const run = runAt(merged.agents.get(facts[0]?.agentId ?? ""), at);
  const turnId = (run?.turn ?? merged.turns.of({ at, promptId: facts[0]?.promptId, source: facts[0]?.source }))?.id;
  return {
    turnId,
    parentId: run?.spanId,
    startMs: at,
    durationMs: 0,
    status: "ok",
    recordIds: recordIdsOf(facts),
    ...fields,
  };
}

const SWITCH_STATUS = { applied: "ok", blocked: "blocked", pending: "open" } as const;

export function switchSpan(row: SwitchRow, facts: readonly Fact[], merged: MergedFacts): StoredSpan {
  return mark(merged, row.at, facts, {
    id: row.id,
    kind: row.kind,
    name: row.source,
    summary: facts[0]?.text?.summary,
    status: SWITCH_STATUS[row.outcome],
    model: row.toName,
    fromModel: row.fromName,
    estimatedUsd: toUsd(row.estimatedNanos ?? null),
  });
}

export function compactionSpan(
  { id, at, doneAt, trigger, facts }: Compaction,
  merged: MergedFacts,
  live: boolean,
): StoredSpan {
  const unfinished: SpanStatus = live && merged.all.at(-1) === facts.at(-1) ? "open" : "unknown";
  return mark(merged, at, facts, {
    id,
    kind: "compaction",
    name: trigger ?? "compaction",
    durationMs: doneAt === undefined ? null : doneAt - at,
    status: doneAt === undefined ? unfinished : "ok",
  });
}

export function hookSpan(run: HookRun, merged: MergedFacts): StoredSpan {
  const span = mark(merged, run.at, run.facts, {
    id: run.id,
    kind: "hook",
    name: run.event,
    summary: run.command?.slice(0, 160),
    durationMs: run.durationMs ?? null,
    status: hasFailed(run) ? "failed" : "ok",
    hookOutcome: run.outcome,
    text: run.message,
  });
  // `wrap` stamps a run's start, and Claude Code its end.
  if (run.facts[0].source !== "collector") span.startMs -= run.durationMs ?? 0;
  return run.call ? { ...span, parentId: run.call.id, turnId: run.call.turn?.id } : span;
}

/** For a block that belongs to no other span, such as a blocked stop. */
export function blockSpan(block: BlockRow, merged: MergedFacts): StoredSpan {
  const summary = block.reason?.slice(0, 160);
  return mark(merged, block.at, [], {
    id: block.spanId,
    kind: "event",
    name: block.event ?? block.kind,
    turnId: block.turnId,
    summary,
  });
}

export function unitemisedSpan(request: RequestRow, merged: MergedFacts): StoredSpan {
  const { at, spanId: id, model, thread, cause: cacheCause } = request;
  return mark(merged, at, [], {
    id,
    kind: "response",
    name: "Unitemised usage",
    model,
    thread,
    cacheCause,
    ...usageOf([request]),
  });
}

function eventFields(fact: Fact, merged: MergedFacts): (Partial<StoredSpan> & { name: string }) | undefined {
  const summary = fact.text?.summary;
  // Where the transcript or OTLP repeats what a hook said, the hook's row stands.
  const repeated = (kind: "stop" | "interrupt") =>
    fact.source !== "hook" && merged.facts[kind].some((other) => other.source === "hook");
  switch (fact.kind) {
    case "start":
      return isResume(fact) || fact.origin === "compact"
        ? undefined
        : { name: "SessionStart", summary: fact.origin, model: fact.model && merged.prices.nameOf(fact.model) };
    case "end":
      return { name: "SessionEnd", summary: fact.reason };
    case "event":
      if (fact.source === "otlp" && fact.failed && merged.facts.event.some((other) => other.source === "transcript"))
        return undefined;
      return { name: fact.name, summary, status: fact.failed ? "failed" : "ok" };
    case "row":
      return fact.shown && { name: fact.name, summary };
    case "interrupt":
      return repeated("interrupt") ? undefined : { name: "Interrupt", status: "interrupted" };
    case "stop":
      if (repeated("stop")) return undefined;
      if (fact.error) return { name: "StopFailure", summary: summary ?? fact.error, status: "failed" };
      return fact.source === "hook" ? { name: "Stop", summary } : undefined;
    default:
      return undefined;
  }
}

export function eventSpans(merged: MergedFacts): StoredSpan[] {
  const { start, end, event, interrupt, stop, row } = merged.facts;
  const spanOf = (fact: Fact, fields: Omit<Mark, "id" | "kind">) =>
    mark(merged, fact.at, [fact], { id: `event-${fact.recordId}`, kind: "event", ...fields });
  return [
    ...[...start, ...end, ...event, ...interrupt, ...stop, ...row].flatMap((fact) => {
      const fields = eventFields(fact, merged);
      return fields ? spanOf(fact, fields) : [];
    }),
    ...merged.strayRequests.map((fact) =>
      spanOf(fact, { name: "PermissionRequest", summary: fact.text?.summary ?? fact.tool }),
    ),
  ];
}
