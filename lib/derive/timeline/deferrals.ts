import { groupBy } from "@/lib/common/lists";
import type { StoredSpan } from "@/lib/model/span";
import type { MergedFacts } from "../merge";
import { mark } from "./mark-spans";
import { recordIdsOf } from "./work-spans";

/** A deferred call has not run. Once it has, the time until the session was resumed was a wait for permission. */
function deferredCall(span: StoredSpan, deferredAt: number, resumedAt: number | undefined): StoredSpan {
  if (resumedAt !== undefined) return { ...span, waitMs: Math.max(span.waitMs ?? 0, resumedAt - deferredAt) };
  return { ...span, status: "interrupted", deferred: true };
}

/** Adds a row for each time that a hook deferred a call, and marks the call. */
export function withDeferrals(spans: StoredSpan[], merged: MergedFacts): StoredSpan[] {
  if (merged.facts.deferral.length === 0) return spans;
  const calls = new Map(merged.calls.map((call) => [call.id, call]));
  const deferrals = groupBy(merged.facts.deferral, (fact) => fact.toolUseId);
  const runs = groupBy(merged.hookRuns, (run) => (run.facts.some((fact) => fact.defers) ? run.call?.id : undefined));
  const rows = merged.facts.deferral.map((fact) => {
    const call = calls.get(fact.toolUseId);
    const run = runs.get(fact.toolUseId)?.[0];
    return mark(merged, fact.at, [fact], {
      id: `deferral-${fact.recordId}`,
      kind: "hook",
      name: "PreToolUse",
      summary: run?.command?.slice(0, 160),
      deferred: true,
      recordIds: recordIdsOf([fact, ...(run?.facts ?? [])]),
      ...(call && { parentId: call.id, turnId: call.turn?.id }),
    });
  });
  const marked = spans.map((span) => {
    const [call, own] = [calls.get(span.id), deferrals.get(span.id)];
    if (!call || !own) return span;
    const lastAt = own.at(-1)?.at ?? 0;
    const resumedAt =
      call.endAt === undefined
        ? undefined
        : (call.facts.findLast((fact) => fact.kind === "call" && fact.at > lastAt)?.at ??
          call.endAt - (call.runMs ?? 0));
    return deferredCall(span, own[0].at, resumedAt);
  });
  return [...marked, ...rows];
}
