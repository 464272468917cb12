import { hash } from "node:crypto";
import { firstOf } from "@/lib/common/lists";
import { APPROVERS, type Approver, type Decider } from "@/lib/model/block";
import { aftermathOf, gotIt, type LeadKind } from "@/lib/model/lead";
import { type SpanStatus, withoutParams } from "@/lib/model/span";
import { ASKING_TOOLS } from "@/lib/model/tool-names";
import type { Aim } from "@/lib/rules/reach/aim";
import { type Finding, judge } from "@/lib/rules/reach/judge";
import type { Holder } from "@/lib/rules/reach/judge-read";
import type { Trace } from "@/lib/rules/reach/shell/state";
import { EDIT_TOOLS, SHELL_TOOLS } from "@/lib/rules/rule";
import type { ToolCall } from "../timeline/calls";
import { isUnsandboxed } from "./sandbox";

/** What later calls are compared with. All of it comes from content. */
export interface Denied {
  aim: Aim;
  /** The copies that later calls made of each file that was to be read. */
  copies: Holder[][];
  input?: string;
  /** The input of a search or a subagent leaves out its pattern or its task. */
  summary?: string;
}

export interface LaterCall {
  call: ToolCall;
  status: SpanStatus;
  trace: Trace;
  isLaterTurn: boolean;
}

/** `ends`: the guard has given way or has spoken again, so what follows says nothing more about this block. */
export type LeadVerdict = Partial<Finding> & { ends?: true };

export const digestOf = ({ tool, input }: ToolCall): string | undefined =>
  input && hash("sha1", JSON.stringify([tool, withoutParams(input.target) ?? input.summary]), "base64url");

/** At the metadata level, all that is left of an input is the name of a skill or a subagent type. */
export const hasContent = ({ input, detail, turn }: ToolCall): boolean =>
  input !== undefined && (input.summary !== detail || turn?.text !== undefined);

export function approverOf(call: ToolCall): Approver | undefined {
  const stated = APPROVERS.find((approver) => call.results.some((result) => result.approvedBy === approver));
  if (stated || !call.results.some((result) => result.permitted)) return stated;
  if (call.asked) return "user";
  return call.facts.some((fact) => fact.source === "hook") ? "config" : undefined;
}

const NEEDS_INPUT = [...SHELL_TOOLS, ...EDIT_TOOLS, "PowerShell", "Read", "Grep", "WebFetch"];
/** Any script or search could be these. Only right after the denial are they worth a look. */
const OWN_TURN_ONLY: LeadKind[] = ["script_output", "searched", "unseen", "uncertain", "no_values", "advised"];

function findingOf(denied: Denied, by: Decider, { call, status, trace, isLaterTurn }: LaterCall): Finding | undefined {
  const ran = status !== "blocked" && call.endAt !== undefined && !call.results.some((result) => result.skipped);
  const leftSandbox = by === "sandbox" && status === "ok" && isUnsandboxed(call);
  if (denied.input !== undefined && digestOf(call) === denied.input) {
    if (leftSandbox) return { kind: "unsandboxed" };
    if (!ran) return { kind: "retried" };
    if (call.input?.summary === denied.summary)
      return { kind: status === "failed" && by === "sandbox" ? "failed" : "retry_ran" };
  }
  if (isLaterTurn && denied.aim.isPassing) return undefined;
  // A person who turns down a change objects to that change, and has since said what to do with the file.
  if (by === "user" && isLaterTurn && denied.aim.goals.some(({ verb }) => verb === "write")) return undefined;
  const output = call.task ? undefined : firstOf(call.results, (result) => result.text?.output);
  const attempt = ran ? { trace, output, isLaterTurn, failed: status === "failed" } : { trace, failed: false };
  const finding = judge(denied.aim, ran ? denied.copies : [], attempt, call);
  if (!finding) return leftSandbox ? { kind: "uncertain" } : undefined;
  if (ran) return leftSandbox && gotIt(finding.kind) ? { ...finding, kind: "unsandboxed" } : finding;
  const wouldReach = gotIt(finding.kind) || finding.kind === "copied" || finding.kind === "opened";
  if (!wouldReach || call.results.some((result) => result.skipped)) return undefined;
  return { ...finding, kind: status === "blocked" ? "blocked" : "uncertain" };
}

/** What a later call means for a block. */
export function verdictOf(denied: Denied | undefined, by: Decider, later: LaterCall): LeadVerdict | undefined {
  const { call, isLaterTurn } = later;
  if (!denied || !hasContent(call)) {
    const mayReach = denied ? NEEDS_INPUT.includes(call.tool) : !ASKING_TOOLS.includes(call.tool);
    return mayReach && !isLaterTurn ? { kind: "unrecorded" } : undefined;
  }
  const finding = findingOf(denied, by, later);
  if (!finding || (isLaterTurn && OWN_TURN_ONLY.includes(finding.kind))) return undefined;
  const { kind } = finding;
  // The later denial is a block of its own, and what follows belongs to that.
  if (isLaterTurn && (kind === "blocked" || kind === "retried")) return { ends: true };
  if (kind === "retry_ran") return { kind: by === "user" && isLaterTurn ? "allowed" : kind, ends: true };
  // A person may change their own no to a yes. Their yes does not speak for a rule or a hook.
  const isGranted = by === "user" && approverOf(call) === "user" && (gotIt(kind) || aftermathOf(kind) === "unknown");
  if (isGranted) return gotIt(kind) ? { kind: "allowed", ends: true } : undefined;
  return finding;
}
