import { SECOND_MS } from "@/lib/common/time";
import type { JsonObject } from "@/lib/model/record";
import { notifyMidTurn } from "./background";
import type { Denial, PlannedCall } from "./call";
import { REJECTED_BY_USER } from "./denials";
import { respond, tokensOf } from "./requests";
import type { Session } from "./session";
import type { Thread } from "./thread";
import { type HookSubject, runHook } from "./user-hooks";

type Started = PlannedCall & HookSubject;

/** The files and outputs here are excerpts; this stands for the rest of what a real call returns. */
const MEAN_UNSHOWN_TOKENS = 2400;

const STOPPED = `${REJECTED_BY_USER} Correction to the text above: this call was stopped while running, not refused before it ran.`;

const hookFields = ({ name, input, id, server }: Started) => ({
  tool_name: name,
  tool_input: input,
  tool_use_id: id,
  mcp_server: server && { name: server, source: "project" },
});

function giveResult(session: Session, call: Started, text: string, isError: boolean, row: JsonObject): string {
  const result = { type: "tool_result", tool_use_id: call.id, content: text, is_error: isError };
  session.userRow(call.thread, [result], { toolUseResult: `Error: ${text}`, ...row });
  const unshown = isError ? 0 : session.random.around(call.unshownTokens ?? MEAN_UNSHOWN_TOKENS, 1);
  call.thread.append(tokensOf(text) + unshown);
  return text;
}

function logDecision(session: Session, { name, id }: Started, attributes: Record<string, string>) {
  session.log("tool_decision", { tool_name: name, tool_use_id: id, ...attributes });
}

function refuse(session: Session, call: Started, denial: Denial): string {
  session.noteBlock("tool", denial.by, call.id);
  if (denial.hook) runHook(session, denial.hook, "blocking", call);
  if (denial.announced)
    session.threadHook(call.thread, "PermissionDenied", { ...hookFields(call), reason: denial.announced });
  if (denial.decision) logDecision(session, call, { decision: "reject", ...denial.decision });
  return giveResult(session, call, denial.text, true, denial.row);
}

function execute(session: Session, call: Started): string {
  const { thread, error } = call;
  const source = call.asks ? "user_temporary" : "config";
  logDecision(session, call, { decision: "accept", source });
  const startMs = session.nowMs;
  const { response, text } = call.run(call);
  session.wait(call.meanMs);
  const duration_ms = session.nowMs - startMs;
  const fields = { ...hookFields(call), tool_input: call.rewritten ?? call.input, duration_ms };
  const permissionDecision = { decision: "accept", source };
  const outcome = { success: String(!error && !call.interrupted), duration_ms: String(duration_ms) };
  session.log("tool_result", { tool_name: call.name, tool_use_id: call.id, ...outcome });
  if (call.interrupted) {
    const row = { toolUseResult: "User rejected tool use", toolDenialKind: "user-rejected" };
    return giveResult(session, call, STOPPED, true, { ...row, toolCallEnded: "stopped_during_run" });
  }
  if (error) {
    session.truth.failedToolCalls++;
    session.threadHook(thread, "PostToolUseFailure", { ...fields, error, is_interrupt: false });
    return giveResult(session, call, error, true, { permissionDecision });
  }
  session.threadHook(thread, "PostToolUse", { ...fields, tool_response: response });
  giveResult(session, call, text, false, { toolUseResult: response, permissionDecision });
  call.after?.(call);
  return text;
}

/** Returns what the model is told, or nothing if the call is not over. */
function runCall(session: Session, call: Started): string | undefined {
  const { thread, denial } = call;
  session.truth.toolCalls++;
  if (!denial || denial.decision) session.threadHook(thread, "PreToolUse", hookFields(call));
  call.before?.(call);
  if (call.asks) {
    session.threadHook(thread, "PermissionRequest", { tool_name: call.name, tool_input: call.input });
    if (call.pausesAt === "asking") return undefined;
    if (!denial || denial.by === "user") session.wait(14 * SECOND_MS);
  }
  if (call.pausesAt) return undefined;
  return denial ? refuse(session, call, denial) : execute(session, call);
}

/** One response that asks for these calls, which then run side by side. */
export function act(session: Session, calls: PlannedCall[], text?: string, thread: Thread = session.main) {
  const started = calls.map((call) => ({ ...call, thread, id: session.random.apiId("toolu") }));
  const uses = started.map(({ id, name, input }) => ({ type: "tool_use", id, name, input }));
  respond(session, thread, text ? [{ type: "text", text }, ...uses] : uses);

  const startMs = session.nowMs;
  let endMs = startMs;
  const batch = started.map((call, index) => {
    session.nowMs = startMs + index;
    const tool_response = runCall(session, call);
    endMs = Math.max(endMs, session.nowMs);
    return { ...hookFields(call), tool_response };
  });
  session.nowMs = endMs;

  const rejected = calls.some((call) => call.denial?.by === "user");
  if (rejected || calls.some((call) => call.interrupted)) {
    const reason = rejected ? "permission_denied" : "stop";
    session.threadHook(thread, "Interrupt", { source: "user", reason, via: "terminal" });
    session.userRow(thread, [{ type: "text", text: "[Request interrupted by user for tool use]" }]);
  } else if (!calls.some((call) => call.pausesAt)) {
    session.threadHook(thread, "PostToolBatch", { tool_calls: batch });
    if (thread === session.main) notifyMidTurn(session);
  }
}
