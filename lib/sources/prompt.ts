import { crc32 } from "node:zlib";
import type { Statement, StatementOf } from "@/lib/model/fact";
import { findMarker, MODEL_SET, NON_PROMPTS } from "@/lib/model/markers";
import { agentMessagesIn } from "./agent-message";
import { clipped, oneLine } from "./excerpt";
import { flag } from "./fields";

/** Editors put their context before what the person typed. */
const EDITOR_CONTEXT = /^(?:<(ide_\w+|system-reminder)>.*?<\/\1>\s*)+/s;

const PASTE_TAG = /<pasted_content id="[^"]{1,64}">\n?|\n?<\/pasted_content(?: id="[^"]{1,64}")?>/g;

/** A prompt without the tags in which the client wraps what was pasted into it. */
export const withoutPasteTags = (text: string): string => text.replace(PASTE_TAG, "").trim();

export const tagged = (text: string, tag: string): string | undefined => {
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

const signed = (sender: string | undefined, text: string): string => (sender ? `${sender}: ${text}` : text);

/** A turn that another agent opened. Each message begins with its sender. */
export function messagePrompt(text: string): StatementOf<"prompt"> {
  const messages = agentMessagesIn(text);
  if (messages.length === 0) return prompt("message", findMarker(NON_PROMPTS, text)?.sample === text ? "" : text);
  return prompt(
    "message",
    messages.map(({ sender, summary, body }) => signed(sender, summary ?? body)).join(" · "),
    messages.map(({ sender, summary, body }) => signed(sender, summary ? `${summary}\n\n${body}` : body)).join("\n\n"),
  );
}

/** Reads text that arrived in the user's turn, which is often not a prompt. */
export function userText(raw: string): Statement {
  const text = clipped(raw).trim();
  switch (findMarker(NON_PROMPTS, text)?.type) {
    case "notification":
      return prompt("notification", tagged(text, "summary") ?? "Task notification", text);
    case "message":
      return messagePrompt(text);
    case "command":
      return prompt("command", withoutPasteTags(commandLine(text)));
    case "interrupt":
      return { kind: "interrupt" };
    case "output":
      return { kind: "seen", setsModel: flag(MODEL_SET.pattern.test(text)) };
    default: {
      const typed = withoutPasteTags(text);
      return prompt("prompt", typed.replace(EDITOR_CONTEXT, "") || typed, typed);
    }
  }
}

export const withLength = (said: Statement, chars: number | undefined): Statement =>
  said.kind === "prompt" ? Object.assign(said, { chars }) : said;

/** The client writes a command that goes to the model, which is a skill, with its message first. */
export function typedSkill(text: string): string | undefined {
  if (!text.startsWith("<command-message>")) return undefined;
  return /^\/?([\w:.-]{1,200})$/.exec(tagged(text, "command-name") ?? "")?.[1];
}
