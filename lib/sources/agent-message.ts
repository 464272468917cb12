import { nameOf, parseObject, textOf } from "./fields";

/** What another session, a teammate or a channel sent. */
export interface AgentMessage {
  sender?: string;
  /** The sender's own line about it. */
  summary?: string;
  body: string;
}

const MESSAGE_TAGS = "teammate-message|cross-session-message|agent-message|channel";

const OPENING_TAG = `<(${MESSAGE_TAGS})((?:\\s+[\\w-]+="[^"]*")*)\\s*>`;

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function attribute(attributes: string, name: string): string | undefined {
  const value = new RegExp(`\\s${name}="([^"]+)"`).exec(attributes)?.[1];
  return value?.replace(/&(amp|lt|gt|quot|apos);/g, (entity, key: string) => ENTITIES[key] ?? entity);
}

/** The client speaks for a teammate in JSON, as when it goes idle or asks to shut down. */
function noticeIn(body: string): string | undefined {
  const notice = parseObject(body);
  const type = nameOf(notice?.type)?.replaceAll("_", " ");
  const said = ["failureReason", "summary", "result", "message", "reason"].map((name) => textOf(notice?.[name]));
  return type && [type, said.find(Boolean)].filter(Boolean).join(", ");
}

/** The messages in a text, without their tags or the client's words around them. Teammates' come several at a time. */
export function agentMessagesIn(text: string): AgentMessage[] {
  const messages: AgentMessage[] = [];
  const opening = new RegExp(OPENING_TAG, "g");
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const [, tag, attributes = ""] = match;
    const closing = text.indexOf(`</${tag}>`, opening.lastIndex);
    const end = closing < 0 ? text.length : closing;
    const body = text.slice(opening.lastIndex, end).trim();
    messages.push({
      sender: ["teammate_id", "from-name", "from", "source"].map((name) => attribute(attributes, name)).find(Boolean),
      summary: noticeIn(body) ?? attribute(attributes, "summary"),
      body,
    });
    opening.lastIndex = end;
  }
  return messages;
}
