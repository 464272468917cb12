import { firstOf, groupBy } from "@/lib/common/lists";
import type { Decider, Evidence } from "@/lib/model/block";
import type { Denial, Fact, FactOf } from "@/lib/model/fact";
import type { BlockRow } from "@/lib/model/rows";
import { AGENT_TOOLS } from "@/lib/model/tool-names";
import { hookRunsOn } from "@/lib/rules/hook-matcher";
import { HOOK_LAG_MS } from "../correlate";
import type { ToolCall } from "../timeline/calls";
import type { Verdicts } from "../verdicts";
import type { HookRun } from "./hook-runs";
import type { Policies } from "./policy";
import { sandboxDenialsOf } from "./sandbox";

type Denied = FactOf<"result"> & { denial: Denial };
type Settings = { policies: Policies; verdicts: Verdicts };
type Decision = { by: Decider; inferred: boolean };

export const evidenceOf = ({ source, recordId }: Fact, marker: string): Evidence => ({ source, recordId, marker });

/** Most trusted first. OTLP follows the messages because it reports a personal deny rule as the user's doing. */
const TRUST = ["transcript field", "hook field", "transcript message", "hook message", "otlp field", "transcript hint"];
const trustOf = (result: Denied): number => TRUST.indexOf(`${result.source} ${result.denial.basis}`);

/**
 * A denial by the tool itself, which counts although the call was permitted: the Agent tool applies deny rules, and
 * others have guards. An MCP server can word its errors as it likes; a shell's begin with the exit code.
 */
function lateDenials({ tool, results }: ToolCall): Denied[] {
  if (tool.startsWith("mcp_") || results.some((result) => result.failed === false)) return [];
  return results.filter(
    (result): result is Denied =>
      result.denial?.late === true && (result.denial.by === "builtin" || AGENT_TOOLS.includes(tool)),
  );
}

function denialsOf({ results }: ToolCall): Denied[] {
  const inTranscript = results.some((result) => result.source === "transcript");
  const accepted = results.some((result) => result.permitted);
  return (
    results
      .filter((result): result is Denied => result.denial !== undefined)
      .filter(({ denial }) => !accepted || denial.basis === "field" || denial.late)
      // A batch has no error flag, so its text counts only until the transcript speaks.
      .filter(({ source, denial }) => !(inTranscript && source === "hook" && denial.basis === "message"))
      .sort((a, b) => trustOf(a) - trustOf(b))
  );
}

/** In a subagent, client 2.1.251 leaves no trace of a PermissionRequest hook's answer. */
function mayBeHookAnswer(call: ToolCall, { policies, verdicts }: Settings): boolean {
  const verdict = verdicts.of(`permission hook ${call.id}`, call.at, () => {
    const policy = call.agentId ? policies.at(call.at) : undefined;
    if (!policy) return undefined;
    const occasion = { event: "PermissionRequest", subject: call.tool, call: policies.analysed(call) };
    return { due: policy.hooks.some((hook) => !hook.async && hookRunsOn(hook, occasion, policy.snapshot.projectDir)) };
  });
  return verdict?.due ?? false;
}

/** No source names the decider, but whether anyone was asked narrows it down. */
function inferDecider(call: ToolCall, denials: Denied[], settings: Settings): Decider {
  if (!call.facts.some((fact) => fact.source === "hook")) return "unknown";
  if (denials.some((result) => result.source === "otlp")) return call.asked ? "mode" : "rule";
  if (!denials.some((result) => result.denial.basis === "hint")) return "unknown";
  return call.asked && !mayBeHookAnswer(call, settings) ? "user" : "hook";
}

function verdictOf(call: ToolCall, denials: Denied[], guard: HookRun | undefined, settings: Settings): Decision {
  const named = denials.find((result) => result.denial.by !== "unknown");
  if (named && named.denial.basis !== "hint") return { by: named.denial.by, inferred: false };
  if (guard) return { by: "hook", inferred: !guard.facts.some((fact) => fact.toolUseId) };
  return { by: named?.denial.by ?? inferDecider(call, denials, settings), inferred: true };
}

/** A rejection in the terminal fires only an Interrupt, which names no call: it is the one that waited longest. */
function rejectedInTerminal(calls: ToolCall[], interrupts: FactOf<"interrupt">[]): Map<ToolCall, Fact> {
  const rejected = new Map<ToolCall, Fact>();
  const asked = calls.filter((call) => call.asked && !call.results.some((result) => result.permitted));
  const byTurn = groupBy(asked, (call) => call.asked?.promptId ?? "");
  for (const interrupt of interrupts.filter((fact) => fact.byDenial)) {
    const call = byTurn
      .get(interrupt.promptId ?? "")
      ?.find(
        (call) =>
          !rejected.has(call) && call.at <= interrupt.at && (call.endAt ?? Infinity) >= interrupt.at - HOOK_LAG_MS,
      );
    if (call) rejected.set(call, interrupt);
  }
  return rejected;
}

function rowOf(call: ToolCall, at = call.endAt ?? call.at) {
  const { id, turn, tool, input } = call;
  return { id, at, spanId: id, turnId: turn?.id, kind: "tool" as const, toolUseId: id, tool, summary: input?.summary };
}

function eventOf(call: ToolCall, denials: Denied[], guard: HookRun | undefined): string {
  const stated = guard?.event ?? firstOf(denials, (result) => result.denial.event);
  return stated ?? (call.asked ? "PermissionRequest" : "PreToolUse");
}

function toolBlock(
  call: ToolCall,
  guard: HookRun | undefined,
  interrupt: Fact | undefined,
  settings: Settings,
): BlockRow | undefined {
  // A command that ran can print anything.
  const ran = call.results.some((result) => result.permitted && !result.decisionOnly);
  const denials = ran ? lateDenials(call) : denialsOf(call);
  if (ran && denials.length === 0) return undefined;
  const evidence = denials.map((result) => evidenceOf(result, result.denial.marker));
  if (guard) evidence.push(evidenceOf(guard.facts[0], `${guard.event} hook blocked`));
  if (interrupt) evidence.push(evidenceOf(interrupt, "Interrupt: permission_denied"));
  const answeredWithoutRunning =
    call.results.length > 0 && call.results.every((result) => result.source === "hook" && !result.failed);
  if (evidence.length === 0 && !(call.asked && answeredWithoutRunning)) return undefined;
  if (call.asked) evidence.push(evidenceOf(call.asked, "PermissionRequest, and the call never ran"));

  const verdict =
    interrupt && denials.length === 0
      ? { by: "user" as const, inferred: true }
      : verdictOf(call, denials, guard, settings);
  const told =
    call.results.find((result) => result.source === "transcript") ??
    call.results.findLast((result) => result.text?.body);
  return {
    ...rowOf(call, call.endAt ?? interrupt?.at),
    event: verdict.by === "hook" ? eventOf(call, denials, guard) : undefined,
    ...verdict,
    outage: verdict.by === "classifier" && denials.some((result) => result.denial.outage),
    reason: told?.text?.body ?? guard?.message,
    layer: firstOf(denials, (result) => result.denial.layer),
    hook: verdict.by === "hook" ? (told?.text?.hook ?? guard?.command) : undefined,
    evidence,
  };
}

/** A rejection in the terminal also drops the later calls of the same response, which older clients word as rejections. */
function droppedWith(rejection: BlockRow, call: ToolCall): BlockRow[] {
  const skip = call.results.find((result) => result.skipped);
  if (!skip) return [];
  const evidence = [evidenceOf(skip, "stopped_before_run, after the user rejected a call of the same response")];
  return [{ ...rejection, ...rowOf(call, skip.at), reason: skip.text?.body, inferred: true, evidence }];
}

/** The calls that were denied, by tool-use id. */
export function toolBlocksOf(
  calls: ToolCall[],
  runs: HookRun[],
  interrupts: FactOf<"interrupt">[],
  settings: Settings,
): Map<string, BlockRow> {
  const guards = groupBy(runs, (run) => (run.blocks ? run.call?.id : undefined));
  const rejected = rejectedInTerminal(calls, interrupts);
  const blocks = new Map<string, BlockRow>();
  for (const call of calls) {
    // Telemetry names no call, so its run may be that of a neighbour.
    const own = guards.get(call.id) ?? [];
    const block = toolBlock(call, own.find((run) => run.isNamed) ?? own[0], rejected.get(call), settings);
    if (block) blocks.set(call.id, block);
  }
  for (const batch of groupBy(calls, (call) => call.messageId).values()) {
    const rejection = batch.map((call) => blocks.get(call.id)).find((block) => block?.by === "user");
    const dropped = rejection ? batch.flatMap((call) => (blocks.has(call.id) ? [] : droppedWith(rejection, call))) : [];
    for (const block of dropped) blocks.set(block.id, block);
  }
  for (const { call, ...signs } of sandboxDenialsOf(calls)) {
    const reason = firstOf(call.results, (result) => (result.systemError ? result.text?.body : undefined));
    if (!blocks.has(call.id)) blocks.set(call.id, { ...rowOf(call), by: "sandbox", outage: false, reason, ...signs });
  }
  return blocks;
}
