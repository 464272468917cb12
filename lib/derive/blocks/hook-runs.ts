import { firstOf, groupBy, type Some } from "@/lib/common/lists";
import type { HookOutcome } from "@/lib/model/block";
import type { FactOf } from "@/lib/model/fact";
import { isCollectorHook } from "@/lib/model/hook-command";
import { hooksNamed } from "@/lib/rules/hook-name";
import { causeOf, correlate, HOOK_LAG_MS } from "../correlate";
import type { Call } from "../timeline/calls";
import type { Policies } from "./policy";

type Report = FactOf<"hook-run">;

export interface HookRun {
  id: string;
  at: number;
  event: string;
  outcome: HookOutcome;
  command?: string;
  message?: string;
  tool?: string;
  call?: Call;
  durationMs?: number;
  exitCode?: number;
  rewrote: boolean;
  injected: boolean;
  /** The most exact report first. */
  facts: Some<Report>;
}

const channelOf = (report: Report): string => (report.listed ? "list" : report.source);
const PRECEDENCE = ["collector", "transcript", "otlp", "list"];

/** The transcript names a wrapped hook by its whole command line, and `wrap` by what it wraps. */
const sameCommand = (a?: string, b?: string): boolean => !a || !b || a.includes(b) || b.includes(a);

/** Only the transcript tells a hook that the person interrupted from one that ran out of time. */
const endingOf = ({ outcome }: Report): HookOutcome => (outcome === "cancelled" ? "timed_out" : outcome);

function sameRun(group: Some<Report>, report: Report): boolean {
  return group.every((other) => {
    if (other.event !== report.event || channelOf(other) === channelOf(report)) return false;
    if (!sameCommand(other.text?.hook, report.text?.hook)) return false;
    // OTLP names no hook, so only the outcome tells which one it means.
    const unnamed = !other.text?.hook || !report.text?.hook;
    if (unnamed && endingOf(other) !== endingOf(report) && !other.listed && !report.listed) return false;
    if (unnamed && (other.listed || report.listed) && group.length === 1) return false;
    if (other.toolUseId && report.toolUseId) return other.toolUseId === report.toolUseId;
    return report.at - other.at <= 2 * HOOK_LAG_MS + (other.durationMs ?? 0);
  });
}

/** Names the hook as its settings do, so that every source's word for it agrees. */
function asRegistered(report: Report, policies: Policies): Report {
  const name = report.text?.hook;
  const policy = name === undefined ? undefined : policies.at(report.at);
  if (!name || !policy) return report;
  const [hook] = hooksNamed(
    name,
    policy.hooks.filter(({ event }) => event === report.event),
    policy.snapshot,
  );
  return hook ? { ...report, text: { ...report.text, hook: hook.command } } : report;
}

/** Runs of the user's own hooks, as far as any source shows them one by one. */
export function hookRunsOf(reports: readonly Report[], calls: Call[], policies: Policies): HookRun[] {
  if (reports.length === 0) return [];
  const callById = new Map(calls.map((call) => [call.id, call]));
  const callsByTool = groupBy(calls, (call) => call.tool);
  const own = reports
    .filter((report) => !isCollectorHook(report.text?.hook ?? ""))
    .map((report) => asRegistered(report, policies));
  return correlate(own, sameRun).map((facts, index) => {
    const [{ at, recordId }] = facts;
    facts.sort((a, b) => PRECEDENCE.indexOf(channelOf(a)) - PRECEDENCE.indexOf(channelOf(b)));
    const toolUseId = firstOf(facts, (fact) => fact.toolUseId);
    const tool = firstOf(facts, (fact) => fact.tool);
    const call = toolUseId ? callById.get(toolUseId) : causeOf(callsByTool.get(tool ?? "") ?? [], at);
    return {
      id: `hook-${index}-${recordId}`,
      at,
      event: facts[0].event,
      outcome: facts.some((fact) => fact.outcome === "cancelled") ? "cancelled" : facts[0].outcome,
      // The registered command line is the one that settings name.
      command: firstOf(facts.toReversed(), (fact) => fact.text?.hook),
      message: firstOf(facts, (fact) => fact.text?.body),
      tool: tool ?? call?.tool,
      call,
      durationMs: firstOf(facts, (fact) => fact.durationMs),
      exitCode: firstOf(facts, (fact) => fact.exitCode),
      rewrote: facts.some((fact) => fact.rewrote),
      injected: facts.some((fact) => fact.injected),
      facts,
    };
  });
}

export const hasFailed = ({ outcome }: HookRun): boolean => outcome === "crashed" || outcome === "timed_out";

export const isEventful = (run: HookRun): boolean => run.outcome !== "ok" || run.rewrote || run.injected;
