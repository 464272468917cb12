import type { JsonObject, RecordLine } from "@/lib/model/record";
import { contentText, countOf, objectOf, objectsOf, textOf } from "./fields";
import { attachmentChars } from "./transcript/attached";
import { blockChars } from "./transcript/sizes";

/** Each object that may state its own length in `chars`, with the length of its text. */
function lengthsIn({ source = "hook", payload }: RecordLine): [JsonObject, number][] {
  if (source === "hook") {
    const results = objectsOf(payload.tool_calls);
    return [
      [payload, textOf(payload.prompt)?.length ?? 0],
      ...results.map((call): [JsonObject, number] => [call, contentText(call.tool_response).length]),
    ];
  }
  if (source !== "transcript") return [];
  const message = objectOf(payload.message);
  return [
    [message, textOf(message.content)?.length ?? 0],
    [objectOf(payload.attachment), payload.rendered === undefined ? attachmentChars(payload) : 0],
    ...objectsOf(message.content).map((block): [JsonObject, number] => [block, blockChars(block)]),
  ];
}

/** A masked record that still gives the lengths of the original, on which the split of the context rests. */
export function withLengthsOf(original: RecordLine, masked: RecordLine): RecordLine {
  if (masked === original) return masked;
  const copy = structuredClone(masked);
  const before = lengthsIn(original);
  for (const [index, [holder, chars]] of lengthsIn(copy).entries()) {
    const was = before[index]?.[1] ?? chars;
    if (was !== chars && countOf(holder.chars) === undefined) holder.chars = was;
  }
  return copy;
}
