import type { FactOrigin, Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";

/** Turns one source's payloads into facts. Nothing outside an adapter knows Claude Code's field names. */
export interface Adapter {
  /** The payload field that names the session. */
  sessionField: string;
  origin(payload: JsonObject): Pick<FactOrigin, "promptId" | "agentId" | "place" | "transcriptId" | "follows">;
  statements(payload: JsonObject): Statement[];
}
