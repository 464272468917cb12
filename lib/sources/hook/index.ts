import type { Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import type { Adapter } from "../adapter";
import { taskEnds } from "../background";
import { asSummary } from "../excerpt";
import { flag, nameOf, textOf } from "../fields";
import { describeInput } from "../tool-input";
import { sessionEvents } from "./session-events";
import { toolEvents } from "./tool-events";

/** The field that best describes each of the remaining events, in order of preference. */
const SUBJECTS = [
  "message",
  "task_subject",
  "command_name",
  "file_path",
  "new_cwd",
  "directory",
  "worktree_path",
  "teammate_name",
  "name",
  "action",
  "trigger",
  "delta",
  "source",
];
const ASKS_THE_USER = new Set<unknown>(["permission_prompt", "elicitation_dialog", "elicitation_url_dialog"]);

/** The field that a hook's matcher tests on each of these events. */
const MATCHED_FIELDS = new Map([
  ["Setup", "trigger"],
  ["Notification", "notification_type"],
  ["ConfigChange", "source"],
  ["DirectoryAdded", "source"],
  ["InstructionsLoaded", "load_reason"],
  ["UserPromptExpansion", "command_name"],
  ["Elicitation", "mcp_server_name"],
  ["ElicitationResult", "mcp_server_name"],
]);

function otherEvent(name: string, payload: JsonObject): Statement {
  const topic = SUBJECTS.map((field) => textOf(payload[field])).find(Boolean);
  return {
    kind: "event",
    name,
    subject: nameOf(payload[MATCHED_FIELDS.get(name) ?? ""]),
    waiting: flag(name === "Elicitation" || ASKS_THE_USER.has(payload.notification_type)),
    text: asSummary(topic) ?? describeInput(payload.tool_input),
  };
}

/** A typed skill is expanded into the prompt, with no call of the Skill tool. */
const skillIn = (name: string, payload: JsonObject): Statement[] =>
  name === "UserPromptExpansion" && payload.expansion_type !== "mcp_prompt"
    ? [{ kind: "skill", name: nameOf(payload.command_name) }]
    : [];

export const hookAdapter: Adapter = {
  sessionField: "session_id",
  labels: (payload) => ({ name: nameOf(payload.hook_event_name), tool: nameOf(payload.tool_name) }),
  origin: (payload) => ({
    promptId: nameOf(payload.prompt_id),
    agentId: nameOf(payload.agent_id),
    place: { cwd: textOf(payload.cwd), permissionMode: nameOf(payload.permission_mode) },
  }),
  statements(payload) {
    const name = nameOf(payload.hook_event_name) ?? "Unnamed event";
    const sessionEvent = Object.hasOwn(sessionEvents, name) && sessionEvents[name]?.(payload);
    if (sessionEvent) return [sessionEvent, ...taskEnds(textOf(payload.prompt) ?? "")];
    const toolEvent = Object.hasOwn(toolEvents, name) && toolEvents[name]?.(payload);
    return toolEvent && toolEvent.length > 0 ? toolEvent : [otherEvent(name, payload), ...skillIn(name, payload)];
  },
};
