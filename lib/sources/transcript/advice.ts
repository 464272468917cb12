import type { Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { asBody, asSummary } from "../excerpt";
import { nameOf, objectOf, objectsOf, textOf } from "../fields";

/** The advisor answers within a response. Some models' advice comes encrypted, and has no text. */
export function adviceIn(row: JsonObject): Statement[] {
  const message = objectOf(row.message);
  const messageId = nameOf(message.id);
  return objectsOf(message.content).flatMap((block): Statement[] => {
    if (block.type !== "advisor_tool_result" || !messageId) return [];
    const { text, error_code: error } = objectOf(block.content);
    if (error) return [{ kind: "row", name: "Advisor error", shown: true, text: asSummary(textOf(error)) }];
    const said = textOf(text);
    return [
      { kind: "advice", messageId, askedId: nameOf(block.tool_use_id), text: { ...asSummary(said), ...asBody(said) } },
    ];
  });
}
