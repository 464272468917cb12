import type { StatementOf } from "@/lib/model/fact";
import { GUARD_EVENTS, KNOWN_EVENTS } from "@/lib/model/hook-event-names";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { flag, nameOf, objectOf, parseObject, textOf } from "./fields";

/** On these events a hook's plain stdout enters the model's context. */
const INJECTS_STDOUT = new Set(["SessionStart", "UserPromptSubmit", "UserPromptExpansion", "PostModelSwitch"]);
/** On these, the action has already happened, so a hook's block is only feedback. */
const AFTER_THE_FACT = new Set(["PostToolUse", "PostToolUseFailure"]);

/** These can be refused too, though not by exit code 2 in particular. */
const OTHER_BLOCKABLE = ["PermissionRequest", "WorktreeCreate"];

/** What comes of a hook's objection. Where nothing can be stopped, Claude Code treats it as the hook's error. */
export function blockingOutcome(event: string): "blocked" | "feedback" | "crashed" {
  if (AFTER_THE_FACT.has(event)) return "feedback";
  const canBlock = GUARD_EVENTS.includes(event) || OTHER_BLOCKABLE.includes(event) || !KNOWN_EVENTS.has(event);
  return canBlock ? "blocked" : "crashed";
}

/** A hook's name is its event, then for tool events a colon and the tool. */
export function toolInHookName(name: unknown): string | undefined {
  return /^(?:\w+ToolUse\w*|Permission\w+):(.+)/.exec(nameOf(name) ?? "")?.[1];
}

type Answer = Pick<
  StatementOf<"hook-run">,
  "outcome" | "rewrote" | "injected" | "contextChars" | "asked" | "defers" | "badAnswer"
> & {
  reason?: string;
};

const REFUSING_FIELD = /[{,]\s{0,80}["']?(?:permissionDecision|decision|behavior)["']? ?: ?["']?(?:deny|block)\b/;

/** The events on which `permissionDecision` counts. */
const TAKES_DECISION = ["PreToolUse", "PreModelSwitch", "PreSkillShellCommand"];

/** Each way in which the output refuses, as whether Claude Code heeds that way on this event. */
function refusalsIn(event: string, output: JsonObject): boolean[] {
  const specific = objectOf(output.hookSpecificOutput);
  const isOn = (...events: string[]) => events.includes(event) || !KNOWN_EVENTS.has(event);
  const ways = [
    [output.decision === "block", event !== "PermissionRequest"],
    [output.permissionDecision === "deny", false],
    [specific.permissionDecision === "deny", isOn(...TAKES_DECISION)],
    [objectOf(specific.decision).behavior === "deny", isOn("PermissionRequest")],
    [specific.action === "decline" || specific.action === "cancel", isOn("Elicitation", "ElicitationResult")],
  ] as const;
  return ways.flatMap(([isUsed, isHeeded]) => (isUsed ? isHeeded && output.async !== true : []));
}

/** A refusal that Claude Code overlooks: it is cut short, has other output around it, or is in the wrong field. */
function isLostRefusal(event: string, text: string, output: JsonObject | null): boolean {
  if (blockingOutcome(event) !== "blocked") return false;
  if (!output) return (text.startsWith("{") || text.endsWith("}")) && REFUSING_FIELD.test(text);
  const refusals = refusalsIn(event, output);
  return refusals.length > 0 && !refusals.includes(true);
}

const isAbsentOr = (value: unknown, ...allowed: string[]): boolean =>
  value === undefined || allowed.some((one) => one === value);

const areAbsentOr = (type: string, ...values: unknown[]): boolean =>
  values.every((value) => value === undefined || (type === "object" ? isJsonObject(value) : typeof value === type));

/** Output that Claude Code reports as an error: invalid JSON, a wrong decision or event name, or a wrong type. */
function failsValidation(event: string, text: string): boolean {
  const output = parseObject(text);
  // It takes several lines of JSON for plain text.
  if (!output) return text.startsWith("{") && text.endsWith("}") && !parseObject(text.split("\n", 1).join());
  const specific = objectOf(output.hookSpecificOutput);
  const texts = [output.reason, output.stopReason, output.systemMessage];
  return (
    !isAbsentOr(output.decision, "approve", "block") ||
    !isAbsentOr(specific.permissionDecision, "allow", "deny", "ask", "defer") ||
    !areAbsentOr("string", ...texts, specific.permissionDecisionReason, specific.additionalContext) ||
    !areAbsentOr("boolean", output.continue, output.suppressOutput) ||
    !areAbsentOr("object", specific.updatedInput) ||
    (output.hookSpecificOutput !== undefined && specific.hookEventName !== event)
  );
}

const badAnswer = (text: string): Answer => ({ outcome: "crashed", badAnswer: true, reason: text });

/** What comes of output that Claude Code has yet to check, as `wrap` records it. */
export function uncheckedAnswer(event: string, stdout = ""): Answer {
  const text = stdout.trim();
  return failsValidation(event, text) ? badAnswer(text) : hookAnswer(event, text);
}

/** What a hook's output asks for, where Claude Code found no fault with it. */
export function hookAnswer(event: string, stdout = ""): Answer {
  const text = stdout.trim();
  const output = parseObject(text);
  if (isLostRefusal(event, text, output)) return badAnswer(text);
  if (!output) return { outcome: "ok", injected: flag(INJECTS_STDOUT.has(event) && text !== "") };
  const specific = objectOf(output.hookSpecificOutput);
  const decision = objectOf(specific.decision);
  return {
    outcome: refusalsIn(event, output).includes(true) ? blockingOutcome(event) : "ok",
    asked: flag(specific.permissionDecision === "ask" && TAKES_DECISION.includes(event)),
    defers: flag(specific.permissionDecision === "defer"),
    rewrote: flag((specific.updatedInput ?? decision.updatedInput) !== undefined),
    injected: flag(specific.additionalContext !== undefined),
    contextChars: textOf(specific.additionalContext)?.length,
    reason: textOf(
      specific.permissionDecisionReason ??
        output.reason ??
        decision.message ??
        output.stopReason ??
        output.systemMessage,
    ),
  };
}

export interface EndedRun {
  /** Null if a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
  stdout?: string;
  stderr?: string;
}

/** What Claude Code makes of a hook's process. */
export function answerOfRun(event: string, { exitCode, timedOut, stdout = "", stderr }: EndedRun): Answer {
  const reason = textOf(stderr);
  if (timedOut) return { outcome: "timed_out", reason };
  const answer = uncheckedAnswer(event, stdout);
  const output = parseObject(stdout.trim());
  // Only its JSON can refuse a permission request, and nobody waits for a hook that has called itself async.
  if (exitCode === 2 && event !== "PermissionRequest" && output?.async !== true) {
    const objects = answer.outcome !== "ok" && !answer.badAnswer;
    return { outcome: blockingOutcome(event), reason: (objects && answer.reason) || reason };
  }
  // Claude Code reads a JSON answer whatever the exit code, and then reports no error.
  return exitCode === 0 || output ? answer : { outcome: "crashed", reason };
}

/** What output asks for beyond its answer: to spare the person a prompt, or to end the turn. */
export function wishesOf(event: string, stdout: string): { approves: boolean; endsTurn: boolean } {
  const text = stdout.trim();
  const output = objectOf(!failsValidation(event, text) && parseObject(text));
  const specific = objectOf(output.hookSpecificOutput);
  const approves = TAKES_DECISION.includes(event)
    ? specific.permissionDecision === "allow" || output.decision === "approve"
    : event === "PermissionRequest" && objectOf(specific.decision).behavior === "allow";
  return { approves, endsTurn: output.continue === false };
}
