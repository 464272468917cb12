import { groupBy, sumOf, wordList } from "@/lib/common/lists";
import type { ContextKind } from "@/lib/model/context";
import type { Addition, Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { mcpServerOf } from "@/lib/model/tool-names";
import { oneLine } from "../excerpt";
import { contentText, countOf, listOf, nameOf, objectOf, objectsOf, textOf } from "../fields";
import { kindOf } from "./row-kinds";
import { charsIn } from "./sizes";

export type LabelledAddition = Addition & { label?: string };

const FILES = new Set(
  wordList(`file directory compact_file_reference edited_text_file edited_image_file mcp_resource pdf_reference
    plan_file_reference selected_lines_in_ide selected_lines_in_diff`),
);
const LISTINGS = new Set(wordList("skill_listing agent_listing_delta deferred_tools_delta"));

/** Where a client that does not note what it sent keeps an attachment's text. */
const TEXT_FIELDS = wordList("content text snippet addedLines addedBlocks");

/** As a server's name is spelt in the names of its tools. */
const serverPart = (server: string): string => `mcp__${server.replace(/[^\w-]/g, "_")}`;

/** The system prompt and the tool definitions, by MCP server. A deferred tool enters only with a ToolSearch result. */
export function prefixOf(system: unknown, tools: unknown): LabelledAddition[] {
  const loaded = objectsOf(tools).filter((tool) => tool.defer_loading !== true);
  if (loaded.length === 0) return [];
  const byServer = groupBy(loaded, ({ name }) => mcpServerOf(nameOf(name) ?? "") ?? "");
  const definitions = Array.from(byServer, ([server, own]) => ({
    kind: "tool_definitions" as const,
    name: server ? serverPart(server) : undefined,
    chars: sumOf(own, (tool) => charsIn(tool.schema ?? [tool.name, tool.description, tool.input_schema])),
  }));
  return [{ kind: "base", name: "system_prompt", chars: charsIn(system) }, ...definitions];
}

/** From the project's folder where it can be, so that a team's copies of one file have one name. */
function pathOf(row: JsonObject, { displayPath, path, filename }: JsonObject): string | undefined {
  const full = textOf(displayPath) ?? textOf(path) ?? textOf(filename);
  const cwd = textOf(row.cwd) ?? "";
  const isInside = cwd !== "" && full?.startsWith(cwd) && /[\\/]/.test(full.charAt(cwd.length));
  return oneLine(isInside ? full?.slice(cwd.length + 1) : full);
}

/** The parts of an attachment that holds several things, each with its own length. */
function partsOf(row: JsonObject, attachment: JsonObject): LabelledAddition[] {
  const each = (list: unknown, kind: ContextKind, describe: (item: JsonObject) => Partial<LabelledAddition>) =>
    objectsOf(list).map((item) => ({ kind, chars: charsIn(item.content), ...describe(item) }));
  switch (attachment.type) {
    case "instructions":
      return each(attachment.files, "instructions", (file) => ({ name: nameOf(file.type), label: pathOf(row, file) }));
    case "relevant_memories":
      return each(attachment.memories, "instructions", (file) => ({ name: "AutoMem", label: pathOf(row, file) }));
    case "invoked_skills":
      return each(attachment.skills, "skill", (skill) => ({ name: nameOf(skill.name) }));
    case "mcp_instructions_delta":
      return listOf(attachment.addedBlocks).map((block, index) => {
        const server = nameOf(listOf(attachment.addedNames)[index]);
        return { kind: "listing", name: server ? serverPart(server) : "mcp_instructions_delta", chars: charsIn(block) };
      });
    default:
      return [];
  }
}

function wholeOf(
  row: JsonObject,
  attachment: JsonObject,
  first: Statement | undefined,
): Omit<LabelledAddition, "chars"> {
  const type = nameOf(attachment.type) ?? "";
  if (type.startsWith("hook_")) {
    const toolUseId = first?.kind === "hook-run" ? first.toolUseId : undefined;
    return { kind: "hook", name: nameOf(attachment.hookEvent), toolUseId, label: first?.text?.hook };
  }
  if (type === "nested_memory") return { kind: "instructions", name: "Nested", label: pathOf(row, attachment) };
  if (type === "queued_command") return { kind: "prompt" };
  if (FILES.has(type)) return { kind: "file", label: pathOf(row, attachment) };
  return LISTINGS.has(type) ? { kind: "listing", name: type } : { kind: "reminder" };
}

export function attachmentChars(row: JsonObject): number {
  const attachment = objectOf(row.attachment);
  if (row.rendered !== undefined) return charsIn(row.rendered);
  const stated = countOf(attachment.chars);
  if (stated !== undefined) return stated;
  if (attachment.type === "queued_command") return contentText(attachment.prompt).length;
  const isSent =
    kindOf(row).treatment === "context" ||
    attachment.type === "hook_additional_context" ||
    (attachment.type === "hook_success" &&
      /^(?:SessionStart|UserPromptSubmit)$/.test(`${nameOf(attachment.hookEvent)}`));
  return isSent ? sumOf(TEXT_FIELDS, (field) => charsIn(attachment[field])) : 0;
}

/** What an attachment put into the model's context. */
export function attachedBy(row: JsonObject, first: Statement | undefined): LabelledAddition[] {
  const attachment = objectOf(row.attachment);
  if (attachment.type === "prompt_snapshot") return prefixOf(attachment.systemPrompt, attachment.tools);
  const parts = partsOf(row, attachment).filter(({ chars }) => chars > 0);
  const chars = attachmentChars(row) - sumOf(parts, (part) => part.chars);
  // What is left of a list is the client's own words around it.
  return chars > 0 ? [...parts, { ...wholeOf(row, attachment, first), chars }] : parts;
}
