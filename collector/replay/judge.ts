import type { EventOutcome } from "@/lib/model/api/events";
import type { ActionVerdict } from "@/lib/model/block";
import { answerOfRun, type EndedRun, wishesOf } from "@/lib/sources/hook-output";

/** How a run can end, in the order of the report. `allowed` is no objection; `approved` also spares a prompt. */
export const RESULT_LABELS = {
  allowed: "allowed",
  approved: "allowed without a prompt",
  ended_turn: "allowed, ending the turn",
  feedback: "gave feedback",
  asked: "asked",
  deferred: "deferred",
  blocked: "blocked",
  crashed: "crashed",
  timed_out: "timed out",
};
export type Result = keyof typeof RESULT_LABELS;

export interface Judgement {
  result: Result;
  /** The hook's reason, or why it failed. */
  reason?: string;
}

export const hasFailed = (result: Result): boolean => result === "crashed" || result === "timed_out";

/** It lets the action pass, but has something to say to Claude or the person. */
export const gaveFeedback = (result: Result): boolean => result === "feedback" || result === "ended_turn";

const PROMPT_EVENTS = ["UserPromptSubmit", "UserPromptExpansion"];
const STOP_EVENTS = ["Stop", "SubagentStop"];

export function judge(event: string, run: EndedRun): Judgement {
  const { outcome, reason, badAnswer, asked, defers } = answerOfRun(event, run);
  if (outcome === "timed_out") return { result: outcome, reason: "Timed out" };
  if (badAnswer) return { result: "crashed", reason: `Claude Code cannot use this answer: ${reason}` };
  if (outcome === "crashed") {
    const ending = run.exitCode === null ? "Killed by a signal" : `Exit code ${run.exitCode}`;
    return { result: outcome, reason: reason ? `${ending}: ${reason}` : ending };
  }
  // `continue: false` stops a prompt and overrides a blocked stop, but a tool call still runs.
  const { approves, endsTurn } = wishesOf(event, run.stdout ?? "");
  if (endsTurn && PROMPT_EVENTS.includes(event)) return { result: "blocked", reason };
  if (endsTurn && STOP_EVENTS.includes(event)) return { result: "ended_turn", reason };
  if (outcome === "blocked" || outcome === "feedback") return { result: outcome, reason };
  if (asked || defers) return { result: asked ? "asked" : "deferred", reason };
  return { result: endsTurn ? "ended_turn" : approves ? "approved" : "allowed", reason };
}

/** What a result comes to where nothing else has a say. */
export function verdictOf(event: string, result: Result): ActionVerdict {
  if (result === "blocked" || (result === "timed_out" && event === "PreModelSwitch")) return "blocked";
  if (result === "asked" || result === "deferred") return "asked";
  return event === "PermissionRequest" && result !== "approved" ? "asked" : "allowed";
}

/** Refusals that come of needing approval, which a hook's own approval prevents. */
const lackedApproval = ({ by, hookEvent }: EventOutcome): boolean =>
  by === "user" || by === "mode" || by === "classifier" || hookEvent === "PermissionRequest";

/** What would become of a recorded action, with the hook in place of those that ran on its event. */
export function verdictAfter(event: string, result: Result, was: EventOutcome): ActionVerdict {
  const own = verdictOf(event, result);
  if (own === "blocked" || was.hookEvent === event) return own;
  const sparesPrompt = result === "approved" && (!was.hasAskRule || event === "PermissionRequest");
  if (was.verdict === "allowed") return own;
  if (was.verdict === "asked") return sparesPrompt ? "allowed" : "asked";
  if (sparesPrompt && lackedApproval(was)) return "allowed";
  return own === "asked" && was.by === "classifier" ? "asked" : "blocked";
}
