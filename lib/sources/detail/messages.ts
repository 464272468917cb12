import stripAnsi from "strip-ansi";
import type { RecordLine } from "@/lib/model/record";
import { ADVISOR, DECLINED_REQUEST, isPrompt, type StoredSpan } from "@/lib/model/span";
import { contentText, objectOf, objectsOf, textOf } from "../fields";
import { withoutPasteTags } from "../prompt";

export interface Message {
  text?: string;
  thinking?: string;
}

const joined = (parts: (string | undefined)[]) => textOf(stripAnsi([...new Set(parts.filter(Boolean))].join("\n\n")));

function promptText(span: StoredSpan, records: RecordLine[]): string | undefined {
  if (span.name === "message") return span.text;
  // A command's and a notification's records wrap them in the client's own tags.
  if (span.name !== "prompt") return span.summary;
  const typed = records.map(({ source, payload }) =>
    source === "otlp"
      ? undefined
      : textOf(contentText(payload.prompt ?? objectOf(payload.message).content ?? objectOf(payload.attachment).prompt)),
  );
  const text = typed.find(Boolean);
  return text === undefined ? span.text : withoutPasteTags(text);
}

/** The words of a prompt or a reply. A reply is spread over one transcript row for each block. */
export function readMessage(span: StoredSpan, records: RecordLine[]): Message {
  if (isPrompt(span)) return { text: joined([promptText(span, records) ?? span.summary]) };
  // The records of these two are those of the response that they are part of.
  if (span.name === DECLINED_REQUEST) return {};
  if (span.name === ADVISOR) return { text: joined([span.text]) };
  const blocks = records.flatMap(({ payload }) => objectsOf(objectOf(payload.message).content));
  return {
    text:
      joined(blocks.map((block) => textOf(block.text))) ??
      joined(records.map(({ payload }) => textOf(payload.last_assistant_message))),
    thinking: joined(blocks.map((block) => textOf(block.thinking))),
  };
}
