import { basename } from "node:path";
import { attempt } from "@/lib/common/errors";
import type { CollectorEvent } from "@/lib/model/collector-event";
import { isJsonObject, type RecordLine } from "@/lib/model/record";
import { textOf } from "@/lib/sources/fields";
import { contextOf } from "../context";
import { readJson } from "../files";
import { shortHash } from "../identity";
import type { Cursor } from "./cursor";

export const agentIdOf = (transcript: string) => /^agent-(.+)\.jsonl$/.exec(basename(transcript))?.[1];

/** The `.meta.json` beside a subagent's transcript says which tool call started it. It is timed as the first row. */
export function agentMetaRecord(transcript: string, { sessionId, firstSentAt, cwd }: Cursor): RecordLine | null {
  const agentId = agentIdOf(transcript);
  if (!agentId || !sessionId || !firstSentAt) return null;
  const meta = attempt(() => readJson<unknown>(transcript.replace(/\.jsonl$/, ".meta.json")));
  if (!isJsonObject(meta)) return null;
  const payload: CollectorEvent = {
    type: "agent-meta",
    session_id: sessionId,
    agent_id: agentId,
    agent_type: textOf(meta.agentType),
    tool_use_id: textOf(meta.toolUseId),
    description: textOf(meta.description),
  };
  return {
    id: shortHash(JSON.stringify(payload)),
    at: firstSentAt,
    source: "collector",
    context: contextOf(cwd),
    payload,
  };
}
