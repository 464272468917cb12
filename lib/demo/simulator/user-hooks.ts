import type { HookRegistration } from "@/lib/model/collector-event";
import type { JsonObject } from "@/lib/model/record";
import { HOOKS } from "../team/settings";
import type { Session } from "./session";
import type { Thread } from "./thread";

type Outcome = "success" | "blocking" | "non_blocking_error" | "cancelled";

/** The call that a hook ran for. */
export interface HookSubject {
  thread: Thread;
  id: string;
  name: string;
}

const hookName = (hook: HookRegistration, call?: HookSubject) => (call ? `${hook.event}:${call.name}` : hook.event);

/** Runs one of the team's own hooks. OTLP counts its outcome, and does not name it. */
export function runHook(session: Session, hook: HookRegistration, outcome: Outcome, call?: HookSubject): number {
  const durationMs = outcome === "cancelled" ? (hook.timeout ?? 600) * 1000 : session.random.around(70);
  session.nowMs += durationMs;
  // Hooks with one event and matcher run together, and so does the collector's.
  const others = Object.values(HOOKS).filter(
    ({ event, matcher }) => event === hook.event && matcher === hook.matcher,
  ).length;
  session.log("hook_execution_complete", {
    hook_event: hook.event,
    hook_name: hookName(hook, call),
    num_hooks: String(others + 1),
    num_success: String(others),
    num_blocking: "0",
    num_non_blocking_error: "0",
    num_cancelled: "0",
    [`num_${outcome}`]: String(outcome === "success" ? others + 1 : 1),
    total_duration_ms: String(durationMs),
  });
  return durationMs;
}

/** The transcript's note of what a hook did to a call. */
export function attach(session: Session, hook: HookRegistration, call: HookSubject, attachment: JsonObject) {
  const about = { hookName: hookName(hook, call), toolUseID: call.id, hookEvent: hook.event };
  session.row(call.thread, "attachment", { attachment: { ...about, ...attachment } });
}

/** The guard crashes with this message, or times out without one. Either way the call goes ahead. */
export function failOpen(session: Session, hook: HookRegistration, call: HookSubject, stderr?: string) {
  const durationMs = runHook(session, hook, stderr ? "non_blocking_error" : "cancelled", call);
  const how = stderr
    ? {
        type: "hook_non_blocking_error",
        stderr: `Failed with non-blocking status code: ${stderr}`,
        stdout: "",
        exitCode: 1,
      }
    : { type: "hook_cancelled", timedOut: true, timeoutMs: durationMs };
  attach(session, hook, call, { ...how, command: hook.command, durationMs });
}

/** A hook under `hookscope wrap`, which records its exit code and output. It blocks if it has a complaint. */
export function runWrapped(session: Session, hook: HookRegistration, call?: HookSubject, stderr?: string) {
  const startMs = session.nowMs;
  const durationMs = runHook(session, hook, stderr ? "blocking" : "success", call);
  session.nowMs = startMs;
  session.collect({
    type: "hook-run",
    hook_event_name: hook.event,
    command: hook.command,
    prompt_id: session.promptId,
    tool_name: call?.name,
    tool_use_id: call?.id,
    exit_code: stderr ? 2 : 0,
    duration_ms: durationMs,
    stderr,
  });
  session.nowMs += durationMs;
}
