import { wordList } from "@/lib/common/lists";
import type { Section } from "@/lib/model/detail";
import type { JsonObject, RecordLine } from "@/lib/model/record";
import { ADVISOR, isMessage, isPrompt, type StoredSpan } from "@/lib/model/span";
import { contentText, objectOf } from "../fields";
import { readMessage } from "./messages";
import { objectSections, textSection } from "./sections";
import { toolSections } from "./tool-sections";

export { readMessage } from "./messages";

/** What every record of a source carries; the raw records show it. */
const ENVELOPE = wordList(`
  session_id sessionId transcript_path agent_transcript_path cwd hook_event_name prompt_id promptId permission_mode
  agent_id agentId context_window effort type subtype uuid parentUuid logicalParentUuid isSidechain timestamp userType
  entrypoint version gitBranch slug isMeta level toolUseID tool_use_id message attachment`);

const ON_A_SWITCH_SPAN = ["from_model", "to_model", "source", "estimated_cache_write_usd"];

const MARKDOWN_FIELDS = new Map([
  ["last_assistant_message", "Last reply"],
  ["compact_summary", "Summary"],
]);

function ownFields({ source, payload }: RecordLine): JsonObject {
  if (source === "otlp") return {};
  const fields = { ...payload, ...objectOf(payload.attachment) };
  const message =
    typeof payload.message === "string" ? payload.message : contentText(objectOf(payload.message).content);
  return { ...Object.fromEntries(Object.entries(fields).filter(([field]) => !ENVELOPE.includes(field))), message };
}

/** For switches, hook runs and any event, known or not: the fields that its records add to the envelope. */
function eventSections(span: StoredSpan, records: RecordLine[]): Section[] {
  const described = records.filter((line) => line.source !== "transcript" || !line.payload.message);
  const fields = Object.fromEntries(
    (described.length > 0 ? described : records).flatMap((line) =>
      Object.entries(ownFields(line)).filter(([, v]) => v !== ""),
    ),
  );
  return [
    ...objectSections("Details", fields, [
      ...MARKDOWN_FIELDS.keys(),
      ...(span.kind === "switch" ? ON_A_SWITCH_SPAN : []),
    ]),
    ...[...MARKDOWN_FIELDS].flatMap(([field, title]) => textSection(title, "markdown", fields[field])),
  ];
}

function messageSections(span: StoredSpan, records: RecordLine[]): Section[] {
  const { text, thinking } = readMessage(span, records);
  if (isPrompt(span)) return textSection(span.name === "message" ? "Message" : "Prompt", "plain", text);
  return [
    ...textSection("Thinking", "markdown", thinking, { folded: true }),
    ...textSection(span.name === ADVISOR ? "Advice" : "Reply", "markdown", text),
  ];
}

/** What a span's raw records say, as a person would want to read it. */
export function sectionsOf(span: StoredSpan, records: RecordLine[]): Section[] {
  if (span.kind === "tool") return toolSections(span, records);
  return isMessage(span) ? messageSections(span, records) : eventSections(span, records);
}
