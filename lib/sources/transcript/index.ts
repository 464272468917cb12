import type { Statement, Usage } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import type { Adapter } from "../adapter";
import { asSummary } from "../excerpt";
import { countOf, nameOf, objectOf, objectsOf, textOf } from "../fields";
import { linkedPullRequestOf } from "../git-operation";
import { readTokens } from "../tokens";
import { withAdditions } from "./additions";
import { adviceIn } from "./advice";
import { assistantRow } from "./assistant-row";
import { attachmentRow } from "./attachment-row";
import { modelRefusalRow } from "./model-refusal";
import { plainRow } from "./plain-row";
import { systemRow } from "./system-row";
import { followedRow, userRow } from "./user-row";

/** Client 1.0 keeps its subagents' rows in the main file, with no id. */
const UNNAMED_AGENT = "sidechain";

function agentOf(row: JsonObject): string | undefined {
  if (row.isSidechain) return nameOf(row.agentId) ?? UNNAMED_AGENT;
  return row.type === "api-request-shape" ? nameOf(row.agentId) : undefined;
}

/** A real response always has a parent. One without shows that the transcript's links say nothing. */
const isUnlinkedResponse = (row: JsonObject): boolean =>
  row.type === "assistant" && row.parentUuid === null && !row.isSidechain;

function modelTotal(value: unknown): Usage {
  const usage = objectOf(value);
  const { tokens } = readTokens({
    input: usage.inputTokens,
    output: usage.outputTokens,
    cacheRead: usage.cacheReadInputTokens,
    written: usage.cacheCreationInputTokens,
    written5m: usage.cacheCreationEphemeral5mInputTokens,
    written1h: usage.cacheCreationEphemeral1hInputTokens,
  });
  return { tokens, webSearches: countOf(usage.webSearchRequests) };
}

function readRow(row: JsonObject): Statement[] {
  switch (row.type) {
    case "assistant":
      return [...assistantRow(row), ...adviceIn(row)];
    case "user":
      return userRow(row);
    case "system":
      return modelRefusalRow(row) ?? systemRow(row);
    case "attachment":
      return attachmentRow(row);
    case "cost-state": {
      const totals = Object.entries(objectOf(row.modelUsage)).map(([model, usage]) => [
        nameOf(model),
        modelTotal(usage),
      ]);
      return [{ kind: "totals", models: Object.fromEntries(totals) }];
    }
    case "ai-title":
      return [{ kind: "title", text: asSummary(textOf(row.aiTitle)) }];
    case "custom-title":
      return [{ kind: "title", chosen: true, text: asSummary(textOf(row.customTitle)) }];
    case "api-request-route":
      return [{ kind: "row", name: row.type, credential: nameOf(row.credential) }];
    case "pr-link":
      return [{ kind: "row", name: row.type, pullRequest: linkedPullRequestOf(row) }];
    case "queue-operation":
      return [{ kind: "seen", own: true }];
    default:
      return [];
  }
}

function statements(row: JsonObject): Statement[] {
  const read = readRow(row);
  return withAdditions(read.length > 0 ? read : plainRow(row), row);
}

export const transcriptAdapter: Adapter = {
  sessionField: "sessionId",
  labels: (row) => ({
    name: nameOf(objectOf(row.attachment).type ?? row.subtype ?? row.type),
    tool: nameOf(objectsOf(objectOf(row.message).content).find((block) => block.type === "tool_use")?.name),
  }),
  origin: (row) => ({
    promptId: nameOf(row.promptId),
    agentId: agentOf(row),
    transcriptId: nameOf(objectOf(row.message).id) ?? nameOf(row.uuid),
    follows: isUnlinkedResponse(row) ? "" : followedRow(row),
    place: {
      cwd: textOf(row.cwd),
      branch: nameOf(row.gitBranch),
      version: nameOf(row.version),
      permissionMode: nameOf(row.permissionMode),
    },
  }),
  statements,
};
