import type { PlannedCall } from "./call";
import { say } from "./requests";
import { act } from "./run-calls";
import type { Session } from "./session";
import { Thread } from "./thread";

export interface Delegation {
  type: string;
  description: string;
  prompt: string;
  model?: string;
  /** The calls of each response. */
  steps: PlannedCall[][];
  report: string;
}

function runSubagent(session: Session, toolUseId: string, job: Delegation): string {
  const agent = { id: `a${session.random.hex(16)}`, type: job.type };
  const thread = new Thread(job.model ?? session.main.model, "5m", session.random.between(7000, 12_000), agent);
  const identity = { agent_id: agent.id, agent_type: agent.type };
  session.truth.subagents++;
  session.hook("SubagentStart", identity);
  session.collect({ type: "agent-meta", ...identity, tool_use_id: toolUseId, description: job.description });
  session.userRow(thread, job.prompt);
  for (const calls of job.steps) act(session, calls, undefined, thread);
  say(session, thread, job.report);
  session.threadHook(thread, "SubagentStop", {
    stop_hook_active: false,
    agent_transcript_path: `${session.transcriptStem}/subagents/agent-${agent.id}.jsonl`,
    last_assistant_message: job.report,
  });
  return agent.id;
}

export const delegate = (session: Session, job: Delegation): PlannedCall => ({
  name: "Agent",
  input: { description: job.description, prompt: job.prompt, subagent_type: job.type },
  meanMs: 10,
  run({ id }) {
    const agentId = runSubagent(session, id, job);
    const content = [{ type: "text", text: job.report }];
    return { text: job.report, response: { status: "completed", agentId, agentType: job.type, content } };
  },
});

/** The subagent works on a clock of its own, while the main thread goes on. */
export const delegateInBackground = (session: Session, job: Delegation): PlannedCall => ({
  ...delegate(session, job),
  meanMs: 25,
  run({ id }) {
    const launchMs = session.nowMs;
    const agentId = runSubagent(session, id, job);
    const summary = `Agent "${job.description}" finished`;
    const tags = { "task-id": agentId, "tool-use-id": id, status: "completed", summary, result: job.report };
    session.background.push({ endMs: session.nowMs, tags });
    session.nowMs = launchMs;
    const response = { isAsync: true, status: "async_launched", agentId, description: job.description };
    return { text: `Async agent launched successfully.\nagentId: ${agentId}`, response };
  },
});
