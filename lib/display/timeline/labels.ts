import stripAnsi from "strip-ansi";
import type { Decider, HookOutcome } from "@/lib/model/block";
import { type Span, summaryFrom } from "@/lib/model/span";
import { formatModel } from "../format";

const BLOCKED_BY: Record<Decider, string> = {
  rule: "Blocked by a rule",
  hook: "Blocked by a hook",
  user: "Blocked by a person",
  classifier: "Blocked by the classifier",
  mode: "Nobody to approve",
  builtin: "Blocked by Claude Code",
  sandbox: "Blocked by the sandbox",
  unknown: "Blocked",
};

const HOOK_OUTCOMES: Record<HookOutcome, string | undefined> = {
  ok: undefined,
  blocked: "Blocked",
  feedback: "Gave feedback",
  crashed: "Crashed",
  timed_out: "Timed out",
  cancelled: "Cancelled",
};

/** The words for a span's status, where its kind has better ones than the status's own. */
export function statusLabel(span: Span): string | undefined {
  if (span.deferred) return span.kind === "hook" ? "Deferred the call" : "Deferred";
  if (span.rewound) return "Rewound";
  if (span.hookOutcome && span.status !== "blocked") return HOOK_OUTCOMES[span.hookOutcome];
  if (span.status === "blocked") return BLOCKED_BY[span.blockedBy ?? "unknown"];
  if (span.status === "unknown") return "No result recorded";
  return span.kind === "switch" && span.status === "open" ? "Pending" : undefined;
}

const PROMPT_TITLES: Record<string, string> = { command: "Command", notification: "Notification", message: "Message" };

/** `mcp__github__create_issue` is "github: create_issue". */
export const toolTitle = (name: string) => name.replace(/^mcp__(.+?)__/, "$1: ");

export function titleOf(span: Span): string {
  switch (span.kind) {
    case "queued":
      return PROMPT_TITLES[span.name] ?? "Typed meanwhile";
    case "prompt":
      return PROMPT_TITLES[span.name] ?? "Prompt";
    case "response":
      return span.name === "Response" && span.model ? formatModel(span.model) : span.name;
    case "tool":
      return toolTitle(span.name);
    case "switch":
      return "Model switch";
    case "resume":
      return span.name === "fork" ? "Forked" : "Resumed";
    case "compaction":
      return "Compaction";
    case "hook":
      return `${span.name} hook`;
    default:
      return span.name;
  }
}

/** The row's one line. Paths inside the session's folder are shown from there. */
export function summaryOf(span: Span, cwd?: string | null): string {
  if (span.kind === "switch")
    return [span.fromModel, span.model].map((model) => formatModel(model ?? "unknown")).join(" → ");
  return stripAnsi(summaryFrom(cwd, span) ?? "");
}

/** Growth is the cause of nearly every write, and a first request or a subagent has no cache to lose. */
export const isRewrite = ({ cacheCause }: Span): boolean =>
  cacheCause !== undefined &&
  !["growth", "first_request", "subagent_start", "side_request", "unitemised"].includes(cacheCause);
