import { firstOf, groupBy, type Some } from "@/lib/common/lists";
import type { HookOutcome } from "@/lib/model/block";
import type { FactOf } from "@/lib/model/fact";
import { isCollectorHook } from "@/lib/model/hook-command";
import { hooksNamed } from "@/lib/rules/hook-name";
import { causeOf, correlate, HOOK_LAG_MS } from "../correlate";
import type { Call } from "../timeline/calls";
import type { Verdicts } from "../verdicts";
import type { Policies } from "./policy";

type Report = FactOf<"hook-run">;

export interface HookRun {
  id: string;
  at: number;
  event: string;
  outcome: HookOutcome;
  command?: string;
  /** Some source gave its command, though that may have expired since. */
  isNamed: boolean;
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

/** A report, and what its hook's command shows. */
interface Named extends Report {
  /** Among the reports of its segment. */
  key: string;
  isNamed: boolean;
}

/** The transcript names a wrapped hook by its whole command line, and `wrap` by what it wraps. */
function mayBeSameHook(a: Named, b: Named, verdicts: Verdicts): boolean {
  if (!a.isNamed || !b.isNamed) return true;
  const [one = "", other = ""] = [a.text?.hook, b.text?.hook];
  return verdicts.of(`same hook ${a.key} ${b.key}`, b.at, () => ({ same: one.includes(other) || other.includes(one) }))
    .same;
}

/** Only the transcript tells a hook that the person interrupted from one that ran out of time. */
const endingOf = ({ outcome }: Report): HookOutcome => (outcome === "cancelled" ? "timed_out" : outcome);

function sameRun(group: Some<Named>, report: Named, verdicts: Verdicts): boolean {
  return group.every((other) => {
    if (other.event !== report.event || channelOf(other) === channelOf(report)) return false;
    // OTLP names no hook, so only the outcome tells which one it means.
    const unnamed = !other.isNamed || !report.isNamed;
    if (unnamed && endingOf(other) !== endingOf(report) && !other.listed && !report.listed) return false;
    if (unnamed && (other.listed || report.listed) && group.length === 1) return false;
    const sameOccasion =
      other.toolUseId && report.toolUseId
        ? other.toolUseId === report.toolUseId
        : report.at - other.at <= 2 * HOOK_LAG_MS + (other.durationMs ?? 0);
    return sameOccasion && mayBeSameHook(other, report, verdicts);
  });
}

/** Names the hook as its settings do, so that every source's word for it agrees. */
function registeredName(name: string, { at, event }: Report, policies: Policies): string {
  const policy = policies.at(at);
  if (!policy) return name;
  const onEvent = policy.hooks.filter((hook) => hook.event === event);
  return hooksNamed(name, onEvent, policy.snapshot)[0]?.command ?? name;
}

/** Without the reports of Hookscope's own hook. */
function namedReports(reports: readonly Report[], policies: Policies, verdicts: Verdicts): Named[] {
  const counts = new Map<string, number>();
  return reports.flatMap((report) => {
    const position = counts.get(report.recordId) ?? 0;
    counts.set(report.recordId, position + 1);
    const key = `${report.recordId}:${position}`;
    const verdict = verdicts.of(`hook ${key}`, report.at, () => {
      const name = report.text?.hook;
      return name
        ? { isCollector: isCollectorHook(name), text: { hook: registeredName(name, report, policies) } }
        : undefined;
    });
    if (verdict?.isCollector) return [];
    return { key, isNamed: verdict !== undefined, ...report, text: { ...report.text, ...verdict?.text } };
  });
}

/** Runs of the user's own hooks, as far as any source shows them one by one. */
export function hookRunsOf(
  reports: readonly Report[],
  calls: Call[],
  policies: Policies,
  verdicts: Verdicts,
): HookRun[] {
  if (reports.length === 0) return [];
  const callById = new Map(calls.map((call) => [call.id, call]));
  const callsByTool = groupBy(calls, (call) => call.tool);
  const own = namedReports(reports, policies, verdicts);
  return correlate(own, (group, report) => sameRun(group, report, verdicts)).map((facts, index) => {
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
      isNamed: facts.some((fact) => fact.isNamed),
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
