import type { Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import type { Adapter } from "./adapter";
import { asBody, asSummary } from "./excerpt";
import { countOf, nameOf, textOf } from "./fields";
import { answerOfRun } from "./hook-output";
import { settingsSnapshotOf } from "./settings-snapshot";

function hookRun(run: JsonObject): Statement {
  const event = nameOf(run.hook_event_name) ?? "unknown";
  const { reason, ...answer } = answerOfRun(event, {
    exitCode: countOf(run.exit_code) ?? null,
    // Claude Code ends a hook that outlives its timeout with SIGTERM.
    timedOut: run.signal === "SIGTERM",
    stdout: textOf(run.stdout),
    stderr: textOf(run.stderr),
  });
  return {
    kind: "hook-run",
    event,
    tool: nameOf(run.tool_name),
    toolUseId: nameOf(run.tool_use_id),
    durationMs: countOf(run.duration_ms),
    exitCode: countOf(run.exit_code),
    ...answer,
    text: { ...asBody(reason), hook: textOf(run.command) },
  };
}

export const collectorAdapter: Adapter = {
  sessionField: "session_id",
  labels: (event) => ({ name: nameOf(event.type), tool: nameOf(event.tool_name) }),
  origin: (event) => ({ promptId: nameOf(event.prompt_id), agentId: nameOf(event.agent_id) }),
  statements(event) {
    switch (event.type) {
      case "settings":
        return event.snapshot ? [{ kind: "settings", text: { settings: settingsSnapshotOf(event.snapshot) } }] : [];
      case "agent-meta":
        return [
          {
            kind: "agent",
            phase: "start",
            agentType: nameOf(event.agent_type),
            toolUseId: nameOf(event.tool_use_id),
            text: asSummary(textOf(event.description)),
          },
        ];
      case "hook-run":
        return [hookRun(event)];
      default:
        return [];
    }
  },
};
