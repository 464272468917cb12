import { storableText } from "@/lib/common/storable";
import { unwrapped } from "@/lib/model/markers";
import { isJsonObject, type JsonObject, type RecordLine } from "@/lib/model/record";
import { contentText, nameOf, objectOf, objectsOf, parseObject, textOf } from "../fields";

/** What all the sources together say of one call. */
export interface CallContent {
  /** The input that the model asked for. */
  asked?: JsonObject;
  /** The input that ran, after any hook changed it. */
  ran?: JsonObject;
  /** The tool's own structured result. */
  result?: unknown;
  /** The result as the model was given it. */
  seen?: string;
  error?: string;
}

function resultText(content: unknown): string | undefined {
  const images = objectsOf(content).filter((block) => block.type === "image");
  return textOf([unwrapped(contentText(content)), ...images.map(() => "[image]")].join("\n").trimEnd());
}

const inputOf = (value: unknown) => (isJsonObject(value) && Object.keys(value).length > 0 ? value : undefined);

/** A span's id is cut short and made storable; a payload's is as it came. */
const isId = (value: unknown, spanId: string) => storableText(nameOf(value) ?? "") === spanId;

function fromHook(payload: JsonObject, toolUseId: string): CallContent {
  const input = inputOf(payload.tool_input);
  switch (payload.hook_event_name) {
    case "PreToolUse":
      return { asked: input };
    case "PostToolUse":
      return { ran: input, result: payload.tool_response };
    case "PostToolUseFailure":
      return { ran: input, error: textOf(payload.error) };
    case "PostToolBatch": {
      const [entry = {}, ...others] = objectsOf(payload.tool_calls).filter((call) => isId(call.tool_use_id, toolUseId));
      // Where a gateway gave several calls of the batch one id, this cannot tell which is meant.
      if (others.length > 0) return {};
      return { asked: inputOf(entry.tool_input), seen: resultText(entry.tool_response) };
    }
    default:
      return payload.hook_event_name === "PermissionDenied" ? { asked: input } : {};
  }
}

/** The input that a hook put in place of the model's, from what the hook printed. */
function updatedInput(stdout: unknown): JsonObject | undefined {
  const output = objectOf(parseObject(textOf(stdout) ?? "{}")?.hookSpecificOutput);
  return inputOf(output.updatedInput ?? objectOf(output.decision).updatedInput);
}

function fromTranscript(row: JsonObject, toolUseId: string): CallContent {
  const blocks = objectsOf(objectOf(row.message).content);
  const use = blocks.find((block) => block.type === "tool_use" && isId(block.id, toolUseId));
  if (use) return { asked: inputOf(use.input) };
  const result = blocks.find((block) => isId(block.tool_use_id, toolUseId));
  if (!result) return { ran: updatedInput(objectOf(row.attachment).stdout) };
  const text = resultText(result.content);
  return result.is_error === true ? { error: text } : { seen: text, result: row.toolUseResult };
}

function fromOtlp(log: JsonObject): CallContent {
  try {
    return { ran: inputOf(JSON.parse(textOf(log.tool_input) ?? "{}")), error: textOf(log.error) };
  } catch {
    // Claude Code cuts long inputs short in its telemetry.
    return { ran: { input: log.tool_input }, error: textOf(log.error) };
  }
}

/** Hooks come first, as they alone show the input that ran; telemetry is cut short, so it comes last. */
export function readToolCall(toolUseId: string, records: RecordLine[]): CallContent {
  const of = (source: string) =>
    records.filter((line) => (line.source ?? "hook") === source).map((line) => line.payload);
  const accounts = [
    ...of("hook").map((payload) => fromHook(payload, toolUseId)),
    ...of("transcript").map((row) => fromTranscript(row, toolUseId)),
    ...of("collector").map((run): CallContent => ({ ran: updatedInput(run.stdout) })),
  ];
  const first = <Key extends keyof CallContent>(key: Key) => accounts.find((call) => call[key] !== undefined)?.[key];
  const asked = first("asked");
  accounts.push(
    ...of("otlp")
      .map(fromOtlp)
      .map((call) => (asked ? { error: call.error } : call)),
  );
  return { asked, ran: first("ran"), result: first("result"), seen: first("seen"), error: first("error") };
}
