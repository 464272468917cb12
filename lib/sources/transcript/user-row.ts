import type { Statement, StatementOf } from "@/lib/model/fact";
import { findMarker, NON_PROMPTS } from "@/lib/model/markers";
import type { JsonObject } from "@/lib/model/record";
import { taskEnds } from "../background";
import { refusalInMessage } from "../blocking";
import { asSummary, clipped } from "../excerpt";
import { contentText, countOf, nameOf, objectOf, objectsOf, textOf } from "../fields";
import { messagePrompt, typedSkill, userText } from "../prompt";
import { toolResult } from "./tool-result";

/** Client 2.0 primes its subagents' caches with this prompt. Nobody asked for those agents. */
export const WARMUP_PROMPT = "Warmup";

const isResult = (block: JsonObject): boolean => block.type === "tool_result";

/** Two turns that continue from the same row show a rewind. Rows of tool results branch without one. */
export function followedRow(row: JsonObject): string | undefined {
  const mayOpenTurn =
    row.type === "user"
      ? !row.isCompactSummary && !objectsOf(objectOf(row.message).content).some(isResult)
      : row.subtype === "local_command" || objectOf(row.attachment).hookEvent === "SessionStart";
  if (!mayOpenTurn || row.isSidechain) return undefined;
  return row.parentUuid === null ? "" : nameOf(row.parentUuid);
}

/** The message in a row or an attachment, if another agent sent it. The client marks most of these as its own. */
export function agentMessage({ origin }: JsonObject, text: string): StatementOf<"prompt"> | undefined {
  const said = clipped(text).trim();
  const { kind } = objectOf(origin);
  const isMessage = kind === "peer" || kind === "channel" || findMarker(NON_PROMPTS, said)?.type === "message";
  return isMessage ? messagePrompt(said) : undefined;
}

/** A message to a subagent is a row of its work, and opens no turn of the session. */
export const messageToSubagent = ({ text }: Statement): Statement => ({
  kind: "row",
  name: "Message",
  shown: true,
  text,
});

/** How long before a row was written its content had been queued. */
export const queuedMs = (row: JsonObject, queuedAt: unknown): number | undefined =>
  typeof queuedAt === "number" ? countOf(Date.parse(textOf(row.timestamp) ?? "") - queuedAt) : undefined;

export function userRow(row: JsonObject): Statement[] {
  const { content } = objectOf(row.message);
  const results = objectsOf(content).filter(isResult);
  if (results.length > 0) return results.flatMap((block) => toolResult(row, block));

  const text = contentText(content);
  // Only the client's own rows count, as a person can type the same words.
  const refusal = (row.isMeta || text.startsWith("<local-command-")) && refusalInMessage(text);
  if (refusal) return [refusal];
  if (row.isCompactSummary) return [];
  const message = agentMessage(row, text);
  const ends = taskEnds(text, queuedMs(row, row.sentAtMs));
  if (row.isMeta && !message) return ends;
  // Nobody answers this notification. On a resume, `stopped` says only that the client never saw the work end.
  if (row.queueTranscriptOnly && ends.length > 0) {
    return [
      { kind: "prompt", type: "notification", unanswered: true },
      { kind: "row", name: "Notification", shown: true, text: userText(text).text },
      ...ends.filter((end) => end.kind !== "task" || end.outcome !== "interrupted"),
    ];
  }
  const said = message ?? userText(text);
  if (row.noCommandRan && said.kind === "prompt") return [{ ...said, byHost: true }];
  if (row.promptSource === "typed" && said.kind === "prompt") said.typed = true;
  const name = typedSkill(text);
  if (!row.isSidechain) return [said, ...(name ? [{ kind: "skill" as const, name }] : ends)];
  if (said.kind === "interrupt") return [said];
  if (row.parentUuid !== null) return message ? [messageToSubagent(message)] : ends;
  return text === WARMUP_PROMPT
    ? []
    : [{ kind: "agent", phase: "start", text: asSummary(message?.text?.summary ?? text) }];
}
