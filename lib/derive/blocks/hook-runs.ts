import { firstOf, groupBy, type Some } from "@/lib/common/lists";
import type { HookOutcome } from "@/lib/model/block";
import type { FactOf } from "@/lib/model/fact";
import { isCollectorHook } from "@/lib/model/hook-command";
import { honoursOnFailure } from "@/lib/rules/hook-events";
import { hookRunsOn } from "@/lib/rules/hook-matcher";
import { hooksNamed } from "@/lib/rules/hook-name";
import { commandsOf } from "@/lib/rules/in-force";
import { causeOf, correlate, HOOK_LAG_MS } from "../correlate";
import type { ToolCall } from "../timeline/calls";
import type { Verdicts } from "../verdicts";
import type { Policies } from "./policy";
import { remoteHookNamer } from "./remote-hooks";

type HookRunFact = FactOf<"hook-run">;

export interface HookRun {
  id: string;
  /** Unlike the id, it stays the same when other runs are reported. */
  key: string;
  at: number;
  event: string;
  outcome: HookOutcome;
  /** It stopped the action: by its answer, or by failing with `onFailure: "block"`. */
  blocks: boolean;
  command?: string;
  /** Some source gave its command, though that may have expired since. */
  isNamed: boolean;
  message?: string;
  tool?: string;
  call?: ToolCall;
  durationMs?: number;
  exitCode?: number;
  rewrote: boolean;
  injected: boolean;
  /** The most exact report first. */
  facts: Some<HookRunFact>;
}

/** A transcript can tell of one run twice: in a row of its own, and in a list or the reason of a block. */
function channelOf({ listed, failedClosed, source }: HookRunFact): string {
  if (listed) return "list";
  return failedClosed && source === "transcript" ? "reason" : source;
}
const PRECEDENCE = ["collector", "reason", "hook", "transcript", "otlp", "list"];

/** A report, and what its hook's command shows. */
interface Named extends HookRunFact {
  /** Among the reports of its segment. */
  key: string;
  isNamed: boolean;
  /** Its hook has `onFailure: "block"`, of which `wrap` knows nothing. */
  failsClosed?: boolean;
}

/** The transcript names a wrapped hook by its whole command line, and `wrap` by what it wraps. */
function mayBeSameHook(a: Named, b: Named, verdicts: Verdicts): boolean {
  if (!a.isNamed || !b.isNamed) return true;
  const [one = "", other = ""] = [a.text?.hook, b.text?.hook];
  return verdicts.of(`same hook ${a.key} ${b.key}`, b.at, () => ({ same: one.includes(other) || other.includes(one) }))
    .same;
}

export const hasFailed = ({ outcome }: { outcome: HookOutcome }): boolean =>
  outcome === "crashed" || outcome === "timed_out";

/** As OTLP counts it: an interrupted hook as timed out, and a failure that blocks as a block. */
function endingOf(report: Named): HookOutcome {
  const { outcome, failedClosed, failsClosed } = report;
  if (outcome === "feedback" || failedClosed || (failsClosed && hasFailed(report))) return "blocked";
  return outcome === "cancelled" ? "timed_out" : outcome;
}

function sameRun(group: Some<Named>, report: Named, verdicts: Verdicts): boolean {
  return group.every((other) => {
    if (other.event !== report.event || channelOf(other) === channelOf(report)) return false;
    // OTLP tells of a run at its end, so never before `wrap` saw it start.
    if (other.source === "otlp" && report.source === "collector" && report.at > other.at) return false;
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
function registered(name: string, { at, event, tool }: HookRunFact, call: ToolCall | undefined, policies: Policies) {
  const policy = policies.at(at);
  const onEvent = policy?.hooks.filter((hook) => hook.event === event) ?? [];
  let named = policy ? hooksNamed(name, onEvent, policy.snapshot) : [];
  // Several hooks can have one status message.
  if (policy && commandsOf(named).length > 1) {
    const occasion = { event, subject: tool ?? null, call: call && policies.analysed(call) };
    named = named.filter((one) => hookRunsOn(one, occasion, policy.snapshot.projectDir));
  }
  const hook = commandsOf(named).length === 1 ? named[0] : undefined;
  return {
    isCollector: isCollectorHook(name),
    failsClosed: hook?.failsClosed && honoursOnFailure(hook),
    text: { hook: hook?.command ?? name },
  };
}

/** Without the reports of Hookscope's own hook. */
function namedReports(
  reports: readonly HookRunFact[],
  callById: Map<string, ToolCall>,
  policies: Policies,
  verdicts: Verdicts,
): Named[] {
  const counts = new Map<string, number>();
  const remoteName = remoteHookNamer(reports, callById, policies);
  return reports.flatMap((report) => {
    const position = counts.get(report.recordId) ?? 0;
    counts.set(report.recordId, position + 1);
    const key = `${report.recordId}:${position}`;
    const verdict = verdicts.of(`hook ${key}`, report.at, () => {
      const name = report.text?.hook ?? remoteName(report);
      return name ? registered(name, report, callById.get(report.toolUseId ?? ""), policies) : undefined;
    });
    if (verdict?.isCollector) return [];
    const text = { ...report.text, ...verdict?.text };
    return { key, isNamed: verdict !== undefined, failsClosed: verdict?.failsClosed, ...report, text };
  });
}

/** Runs of the user's own hooks, as far as any source shows them one by one. */
export function hookRunsOf(
  reports: readonly HookRunFact[],
  calls: ToolCall[],
  policies: Policies,
  verdicts: Verdicts,
): HookRun[] {
  if (reports.length === 0) return [];
  const callById = new Map(calls.map((call) => [call.id, call]));
  const callsByTool = groupBy(calls, (call) => call.tool);
  // A hook event tells of a run only in a call's result, and a command that ran can print anything.
  const isOutput = ({ source, toolUseId = "" }: HookRunFact) =>
    source === "hook" && callById.get(toolUseId)?.results.some((result) => result.permitted);
  const own = namedReports(reports, callById, policies, verdicts).filter((report) => !isOutput(report));
  return correlate(own, (group, report) => sameRun(group, report, verdicts)).map((facts, index) => {
    const [{ at, recordId, key }] = facts;
    facts.sort((a, b) => PRECEDENCE.indexOf(channelOf(a)) - PRECEDENCE.indexOf(channelOf(b)));
    const toolUseId = firstOf(facts, (fact) => fact.toolUseId);
    const tool = firstOf(facts, (fact) => fact.tool);
    const call = toolUseId ? callById.get(toolUseId) : causeOf(callsByTool.get(tool ?? "") ?? [], at);
    return {
      id: `hook-${index}-${recordId}`,
      key,
      at,
      event: facts[0].event,
      outcome: facts.some((fact) => fact.outcome === "cancelled") ? "cancelled" : facts[0].outcome,
      blocks: facts.some((fact) => fact.failedClosed || fact.outcome === "blocked"),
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

export const isEventful = (run: HookRun): boolean => run.outcome !== "ok" || run.rewrote || run.injected;
