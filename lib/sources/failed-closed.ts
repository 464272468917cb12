import type { StatementOf } from "@/lib/model/fact";
import { findMarker, REFUSALS, unwrapped } from "@/lib/model/markers";
import { asBody } from "./excerpt";

// A hook with `onFailure: "block"` that fails leaves no error behind. Only the reason of its block says so.

const TOOL_LEAD = /^PreToolUse:\S+ hook error:/;
const FAILURE = /^\s*(?:\[(.{1,2000}?)\]: )?((failed|timed out); blocking because onFailure is "block")/s;

function failureIn(message: string): RegExpExecArray | null {
  if (!message.includes("blocking because onFailure")) return null;
  const text = unwrapped(message);
  return FAILURE.exec(text.replace(findMarker(REFUSALS, text)?.pattern ?? TOOL_LEAD, ""));
}

/** Claude Code's own words for the failure, without the hook's name or output. */
export const failurePhrase = (message: string): string | undefined => failureIn(message)?.[2];

type Run = StatementOf<"hook-run">;

/** The failed run behind a block, if that is what its message tells of. */
export function failedClosedRun(message: string, occasion: Pick<Run, "event" | "tool" | "toolUseId">): Run[] {
  const failure = failureIn(message);
  if (!failure) return [];
  const [lead, hook, , ending] = failure;
  const [output] = failure.input.slice(lead.length).split("\n\nOriginal prompt: ");
  const outcome = ending === "failed" ? "crashed" : "timed_out";
  return [{ kind: "hook-run", ...occasion, outcome, failedClosed: true, text: { ...asBody(output), hook } }];
}
