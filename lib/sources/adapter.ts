import type { FactOrigin, Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";

/** What a record is and which tool it concerns. Both are names that the metadata level keeps, and so no content. */
export interface Labels {
  name?: string;
  tool?: string;
}

/** Turns one source's payloads into facts. Nothing outside an adapter knows Claude Code's field names. */
export interface Adapter {
  /** The payload field that names the session. */
  sessionField: string;
  labels(payload: JsonObject): Labels;
  origin(payload: JsonObject): Pick<FactOrigin, "promptId" | "agentId" | "place" | "transcriptId" | "follows">;
  statements(payload: JsonObject): Statement[];
}
