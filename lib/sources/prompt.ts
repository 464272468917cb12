import { crc32 } from "node:zlib";
import type { Statement, StatementOf } from "@/lib/model/fact";
import { clipped, oneLine } from "./excerpt";
import { flag } from "./fields";
import { findMarker, MODEL_SET, NON_PROMPTS } from "./markers";

/** Editors put their context before what the person typed. */
const EDITOR_CONTEXT = /^(?:<(ide_\w+|system-reminder)>.*?<\/\1>\s*)+/s;

const tagged = (text: string, tag: string): string | undefined => {
  const start = text.indexOf(`<${tag}>`);
  const end = text.indexOf(`</${tag}>`, start);
  return start < 0 || end < 0 ? undefined : text.slice(start + tag.length + 2, end);
};

function commandLine(text: string): string {
  const shell = tagged(text, "bash-input");
  if (shell) return `! ${shell}`;
  const name = tagged(text, "command-name");
  return name ? `${name} ${tagged(text, "command-args") ?? ""}`.trim() : text;
}

function prompt(type: StatementOf<"prompt">["type"], typed: string, body = typed): StatementOf<"prompt"> {
  if (!body) return { kind: "prompt", type };
  return { kind: "prompt", type, digest: crc32(typed), text: { summary: oneLine(typed), body: clipped(body) } };
}

/** Reads text that arrived in the user's turn, which is often not a prompt. */
export function userText(raw: string): Statement {
  const text = clipped(raw).trim();
  switch (findMarker(NON_PROMPTS, text)?.type) {
    case "notification":
      return prompt("notification", tagged(text, "summary") ?? "Task notification", text);
    case "command":
      return prompt("command", commandLine(text));
    case "interrupt":
      return { kind: "interrupt" };
    case "output":
      return { kind: "seen", setsModel: flag(MODEL_SET.pattern.test(text)) };
    default:
      return prompt("prompt", text.replace(EDITOR_CONTEXT, "") || text, text);
  }
}
