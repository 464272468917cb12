import stripAnsi from "strip-ansi";
import { NO_VALUE } from "@/lib/model/facet";
import type { ToolCallRow } from "@/lib/model/rows";
import type { StoredSpan } from "@/lib/model/span";
import { AGENT_TOOLS, mcpServerOf } from "@/lib/model/tool-names";
import { editOf } from "../changes/edits";
import type { ToolCall } from "./calls";

const MESSAGE_CHARS = 200;

const isTypedSkill = ({ kind, detail }: StoredSpan): boolean => kind === "prompt" && detail !== undefined;

/** The groups that a call is counted in, beside its tool. */
function groupsOf({ name: tool, detail = NO_VALUE }: StoredSpan): Partial<ToolCallRow> {
  if (tool === "Skill") return { skill: detail };
  return AGENT_TOOLS.includes(tool) ? { agentType: detail } : { mcpServer: mcpServerOf(tool) };
}

function rowOf(span: StoredSpan, call: ToolCall | undefined): ToolCallRow {
  const { startMs: at, id: spanId, status, summary, runMs, blockedBy, target, cwd } = span;
  const [upperBound, background] = [span.upperBound === true, span.background === true];
  const row: ToolCallRow = { at, spanId, status, blockedBy, runMs, upperBound, background, cwd, summary, target };
  // An API error later in a typed skill's turn is no more the skill's failure than it is after a Skill call.
  if (isTypedSkill(span))
    return Object.assign(row, { skill: span.detail, status: status === "failed" ? "ok" : status });
  const message = span.text && stripAnsi(span.text).slice(0, MESSAGE_CHARS);
  return Object.assign(row, { tool: span.name, message }, groupsOf(span), editOf(call, status));
}

/** A skill that was typed as a slash command is a use of that skill but no tool call, so its row has no tool. */
export function toolCallRowsOf(spans: StoredSpan[], calls: ToolCall[]): ToolCallRow[] {
  const byId = new Map(calls.map((call) => [call.id, call]));
  return spans
    .filter((span) => span.kind === "tool" || isTypedSkill(span))
    .map((span) => rowOf(span, byId.get(span.id)));
}
