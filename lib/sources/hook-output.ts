import type { StatementOf } from "@/lib/model/fact";
import { GUARD_EVENTS, KNOWN_EVENTS } from "@/lib/model/hook-event-names";
import type { JsonObject } from "@/lib/model/record";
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

/** A refusal that Claude Code overlooks: it is cut short, has other output around it, or is at the top level. */
function isLostRefusal(event: string, text: string, output: JsonObject | null): boolean {
  if (blockingOutcome(event) !== "blocked") return false;
  if (!output) return (text.startsWith("{") || text.endsWith("}")) && REFUSING_FIELD.test(text);
  const isRepeated = objectOf(output.hookSpecificOutput).permissionDecision === "deny" || output.decision === "block";
  return output.permissionDecision === "deny" && !isRepeated;
}

const isAbsentOr = (value: unknown, ...allowed: string[]): boolean =>
  value === undefined || allowed.some((one) => one === value);

/** Output that Claude Code reports as an error: invalid JSON, or a wrong decision or event name. */
function failsValidation(event: string, text: string): boolean {
  const output = parseObject(text);
  // It takes several lines of JSON for plain text.
  if (!output) return text.startsWith("{") && text.endsWith("}") && !parseObject(text.split("\n", 1).join());
  const specific = objectOf(output.hookSpecificOutput);
  return (
    !isAbsentOr(output.decision, "approve", "block") ||
    !isAbsentOr(specific.permissionDecision, "allow", "deny", "ask", "defer") ||
    (Boolean(output.hookSpecificOutput) && specific.hookEventName !== event)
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
  const declines = specific.action === "decline" || specific.action === "cancel";
  const blocks =
    specific.permissionDecision === "deny" || output.decision === "block" || decision.behavior === "deny" || declines;
  return {
    outcome: blocks ? blockingOutcome(event) : "ok",
    asked: flag(specific.permissionDecision === "ask"),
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
