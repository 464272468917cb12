import { randomBytes } from "node:crypto";
import type { CacheTtl } from "@/lib/model/usage";

/** The parts of the Messages API that the mock reads and writes. */
export interface ContentBlock {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  is_error?: boolean;
  content?: Content;
  cache_control?: { ttl?: CacheTtl };
}

export type Content = string | ContentBlock[];

export interface MessagesRequest {
  model: string;
  max_tokens: number;
  messages: { role: string; content: Content }[];
  system?: Content;
  tools?: ContentBlock[];
  stream?: boolean;
  output_config?: { format?: unknown };
}

export const newId = (prefix: string) => `${prefix}_01${randomBytes(11).toString("hex")}`;

/** Four characters count as a token: consistent, though not what the real API counts. */
export const tokensOf = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);

export const blocksOf = (content?: Content): ContentBlock[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

export const textOf = (content?: Content) =>
  blocksOf(content)
    .map((block) => block.text ?? "")
    .join("\n");

/** All that a request holds after the model's last response, as JSON text. */
export const newsOf = ({ messages }: MessagesRequest) =>
  JSON.stringify(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));
