import type { Decline, Statement } from "@/lib/model/fact";
import { SAFEGUARDS_STOPPED } from "@/lib/model/markers";
import type { JsonObject } from "@/lib/model/record";
import { categoryOf, declinedEvent } from "../declined";
import { asSummary } from "../excerpt";
import { nameOf, textOf } from "../fields";

/** The `system` rows that Claude Code writes when the API's safeguards decline a request. Undefined for any other. */
export function modelRefusalRow(row: JsonObject): Statement[] | undefined {
  const content = textOf(row.content) ?? "";
  const declined: Decline = { category: categoryOf(row.apiRefusalCategory) };
  const from = nameOf(row.originalModel);
  if (row.subtype === "model_refusal_fallback") {
    const to = nameOf(row.fallbackModel);
    return [
      declinedEvent(from, declined),
      { kind: "switch", phase: "post", origin: "fallback", from, to, text: asSummary(content) },
    ];
  }
  const isRefusal = row.subtype === "model_refusal_no_fallback" || SAFEGUARDS_STOPPED.pattern.test(content);
  return isRefusal ? [declinedEvent(from, declined)] : undefined;
}
