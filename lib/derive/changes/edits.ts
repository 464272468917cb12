import type { ToolCallRow } from "@/lib/model/rows";
import type { SpanStatus } from "@/lib/model/span";
import { EDIT_TOOLS } from "@/lib/rules/rule";
import type { ToolCall } from "../timeline/calls";

type EditColumns = Pick<ToolCallRow, "edit" | "linesAdded" | "linesRemoved" | "patchRecordId">;

/** Undefined unless the call changed a file. A subagent's transcript says that it did, but has no patch. */
export function editOf(call: ToolCall | undefined, status: SpanStatus): EditColumns | undefined {
  if (!call || status !== "ok" || !EDIT_TOOLS.includes(call.tool)) return undefined;
  const reports = call.results.filter(({ edit }) => edit);
  const counted = reports.filter(({ edit }) => edit?.added !== undefined);
  // A hook's record also holds the whole file, so the transcript's is the quicker to read.
  const patch = counted.find(({ source }) => source === "transcript") ?? counted[0];
  const { created, withheld, added, removed } = (patch ?? reports[0])?.edit ?? {};
  if (withheld) return undefined;
  return {
    edit: created ? "create" : "update",
    linesAdded: added,
    linesRemoved: removed,
    patchRecordId: patch?.recordId,
  };
}
