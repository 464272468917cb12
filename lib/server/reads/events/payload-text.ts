import { holds } from "@/lib/common/text-match";
import type { JsonObject } from "@/lib/model/record";
import { oneLine } from "@/lib/sources/excerpt";
import { objectsOf, textOf } from "@/lib/sources/fields";
import { describeInput } from "@/lib/sources/tool-input";

/** Whether a value or the name of a field, at any depth, holds a folded needle. */
export function payloadHolds(value: unknown, needle: string): boolean {
  if (typeof value !== "object" || value === null) return holds(String(value), needle);
  if (Array.isArray(value)) return value.some((item) => payloadHolds(item, needle));
  return Object.entries(value).some(([name, item]) => holds(name, needle) || payloadHolds(item, needle));
}

/** Fields that events of every kind have, and that so tell none from the next. */
const COMMON_FIELD = /^(cwd|hook_event_name|tool_name|permission_mode|scratchpad_dir|.*transcript_path|.*_id)$/;
const TEXT_FIELDS = ["prompt", "last_assistant_message", "message"];

/** One line for any event, known or not. */
export function summaryOf(payload: JsonObject): string | null {
  const ownFields = () =>
    Object.entries(payload)
      .filter(([name, value]) => typeof value !== "object" && !COMMON_FIELD.test(name))
      .map(([name, value]) => `${name}: ${oneLine(String(value)) ?? '""'}`);
  const batch = objectsOf(payload.tool_calls).flatMap((call) => textOf(call.tool_name) ?? []);
  const text = TEXT_FIELDS.map((field) => textOf(payload[field])).find(Boolean);
  return (
    describeInput(payload.tool_input)?.summary ?? oneLine(text ?? (batch.join(", ") || ownFields().join(", "))) ?? null
  );
}
