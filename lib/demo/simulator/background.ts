import type { PlannedCall } from "./call";
import { tokensOf } from "./requests";
import type { BackgroundTask, Session } from "./session";

const ORIGIN = { kind: "task-notification", producer: "session-task" };

function notificationOf({ tags }: BackgroundTask): string {
  const lines = Object.entries(tags).map(([tag, text]) => `<${tag}>${text}</${tag}>`);
  return ["<task-notification>", ...lines, "</task-notification>"].join("\n");
}

/** A command that returns at once, and ends in its own time with this exit code. */
export const inBackground = (session: Session, command: PlannedCall, exitCode = 0): PlannedCall => ({
  ...command,
  input: { ...command.input, run_in_background: true },
  meanMs: 80,
  run({ id }) {
    const taskId = `b${session.random.hex(8)}`;
    const outcome = exitCode === 0 ? "completed (exit code 0)" : `failed with exit code ${exitCode}`;
    if (exitCode !== 0) session.truth.failedToolCalls++;
    session.background.push({
      endMs: session.nowMs + session.random.around(command.meanMs),
      tags: {
        "task-id": taskId,
        "tool-use-id": id,
        status: exitCode === 0 ? "completed" : "failed",
        summary: `Background command "${command.input.description}" ${outcome}`,
      },
    });
    const response = { stdout: "", stderr: "", interrupted: false, isImage: false, backgroundTaskId: taskId };
    return { text: `Command running in background with ID: ${taskId}.`, response };
  },
});

/** What arrives during a turn is an attachment of that turn, and its hook carries that turn's prompt id. */
export function queue(session: Session, prompt: string, commandMode: "prompt" | "task-notification") {
  const origin = commandMode === "prompt" ? { kind: "human" } : ORIGIN;
  session.row(session.main, "attachment", { attachment: { type: "queued_command", prompt, commandMode, origin } });
  session.hook("UserPromptSubmit", { permission_mode: session.permissionMode, prompt });
  session.main.append(tokensOf(prompt));
}

/** Tells the running turn of the work that has ended by now. */
export function notifyMidTurn(session: Session) {
  const ended = session.background.filter(({ endMs }) => endMs <= session.nowMs);
  session.background = session.background.filter((task) => !ended.includes(task));
  for (const task of ended) queue(session, notificationOf(task), "task-notification");
}

/** Waits for the work that has outlasted its turn. Each notification opens a turn, which `react` plays. */
export function notifyLater(session: Session, react: () => void) {
  session.background.sort((a, b) => a.endMs - b.endMs);
  for (let task = session.background.shift(); task; task = session.background.shift()) {
    const prompt = notificationOf(task);
    session.nowMs = Math.max(session.nowMs, task.endMs);
    session.promptId = session.random.uuid();
    session.userRow(session.main, prompt, { origin: ORIGIN, promptSource: "system" });
    session.hook("UserPromptSubmit", { permission_mode: session.permissionMode, prompt });
    session.main.append(tokensOf(prompt));
    react();
  }
}
