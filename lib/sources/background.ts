import type { Statement, StatementOf, TaskOutcome } from "@/lib/model/fact";
import { asBody } from "./excerpt";
import { nameOf, objectOf, textOf } from "./fields";
import { tagged } from "./prompt";

// Claude Code calls a command, subagent or monitor that runs in the background a task.

const NOTIFICATION = "<task-notification>";
const PREAMBLE = "[SYSTEM NOTIFICATION";
const OUTPUT_FILE = /[\\/]tasks[\\/](\w{1,64})\.output$/;

const OUTCOMES = new Map<unknown, TaskOutcome>([
  ["completed", "ok"],
  ["failed", "failed"],
  ["killed", "interrupted"],
  ["stopped", "interrupted"],
]);

/** The subagent and the task that a tool's result says it started. */
export function startedBy(toolResult: unknown): Pick<StatementOf<"result">, "childAgentId" | "taskId"> {
  const { agentId, resumedAgentId, backgroundTaskId, taskId, timeoutMs, status } = objectOf(toolResult);
  const isAsync = status === "async_launched";
  // An entry of the to-do list has a `taskId` too. A monitor's comes with its time limit.
  const ownId = isAsync || timeoutMs !== undefined ? taskId : undefined;
  return {
    childAgentId: nameOf(agentId ?? resumedAgentId),
    taskId: nameOf(backgroundTaskId ?? resumedAgentId ?? ownId ?? (isAsync ? agentId : undefined)),
  };
}

/** What a call that stops a task, or looks at its output, learns of it. */
export function taskInResult(toolResult: unknown): Statement[] {
  const result = objectOf(toolResult);
  const stoppedId = nameOf(result.task_type === undefined ? result.shell_id : result.task_id);
  if (stoppedId) return [{ kind: "task", taskId: stoppedId, outcome: "interrupted", lagMs: 0 }];
  const polled = result.retrieval_status === undefined ? result : objectOf(result.task);
  const polledId =
    polled.status === undefined ? undefined : nameOf(polled === result ? result.shellId : polled.task_id);
  const taskId = polledId ?? OUTPUT_FILE.exec(textOf(objectOf(result.file).filePath) ?? "")?.[1];
  return taskId ? [{ kind: "task", taskId, outcome: OUTCOMES.get(polled.status) }] : [];
}

const HEADER_TAGS = ["task-id", "tool-use-id", "status"];

/** A subagent that is woken gets its notifications in one message, after a preamble. */
function notificationsIn(text: string): string[] {
  if (text.startsWith(NOTIFICATION)) return [text];
  return text.startsWith(PREAMBLE) ? text.split(NOTIFICATION).slice(1) : [];
}

/** The ids and status that open a notification. What follows them is the task's own text, which may hold any tag. */
function headerOf(notification: string): (string | undefined)[] {
  const [header = ""] = notification.split("<summary>", 1);
  return HEADER_TAGS.map((tag) => /^[\w.:-]{1,200}$/.exec(tagged(header, tag) ?? "")?.[0]);
}

/** The notifications in a text, with nothing but their ids and status. */
export function notificationHeaders(text: string): string | undefined {
  const tag = (value: string | undefined, index: number) =>
    value && `<${HEADER_TAGS[index]}>${value}</${HEADER_TAGS[index]}>`;
  const headers = notificationsIn(text).map((one) => NOTIFICATION + headerOf(one).map(tag).join(""));
  return headers.length > 0 ? (text.startsWith(PREAMBLE) ? PREAMBLE : "") + headers.join("") : undefined;
}

export interface Notification {
  taskId: string;
  toolUseId?: string;
  outcome: TaskOutcome;
  text: string;
}

/** Those that end a task. A monitor also sends notifications as it goes, which have no status. */
export function endsIn(text: string): Notification[] {
  return notificationsIn(text.trimStart()).flatMap((one) => {
    const [taskId, toolUseId, status] = headerOf(one);
    const outcome = OUTCOMES.get(status);
    return taskId && outcome ? { taskId, toolUseId, outcome, text: one } : [];
  });
}

export function taskEnds(text: string, lagMs?: number): Statement[] {
  return endsIn(text).map(({ text: own, ...end }) => ({
    kind: "task",
    ...end,
    lagMs,
    text: end.outcome === "failed" ? asBody(tagged(own, "summary")) : undefined,
  }));
}
