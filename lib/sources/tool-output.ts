import { MASK } from "@/lib/common/mask";
import { originOf } from "@/lib/common/output-lines";
import type { FactText, OutputExcerpt } from "@/lib/model/fact";
import { isJsonObject } from "@/lib/model/record";
import { contentText, flag, textOf } from "./fields";

/** Enough to tell a file's values from a count or an error. Every byte here is stored a second time. */
const START_CHARS = 400;
const MAX_FILES = 50;
/** Claude Code gives the model no more of a command's output. */
const SEEN_CHARS = 30_000;
const REMINDER = "\n\n<system-reminder>";

/** Undefined for the tools whose input tells all, such as Read and Edit, and for a command that is still running. */
function printedIn(response: unknown): string | undefined {
  if (!isJsonObject(response)) return textOf(contentText(response));
  const { stdout, stderr, backgroundTaskId, mode, content, agentId } = response;
  if (backgroundTaskId || agentId) return undefined;
  if (typeof stdout === "string") return textOf(stderr) ? `${stdout}\n${stderr}` : stdout;
  return mode === "content" || Array.isArray(content) ? contentText(content) : undefined;
}

function filesNamedIn(text: string): Pick<OutputExcerpt, "files" | "moreFiles"> {
  const files = new Set<string>();
  for (const line of text.split("\n")) {
    const file = originOf(line)?.file;
    if (file) files.add(file);
    if (files.size === MAX_FILES) break;
  }
  return { files: [...files], moreFiles: flag(files.size === MAX_FILES) };
}

/** Adds to a result's text what shows whether the call printed a file. */
export function withOutput(text: FactText | undefined, response: unknown): FactText | undefined {
  const printed = printedIn(response)?.slice(0, SEEN_CHARS).split(REMINDER, 1)[0];
  if (printed === undefined) return text;
  const output = { start: printed.slice(0, START_CHARS), masked: flag(printed.includes(MASK)) };
  if (printed.length <= START_CHARS) return { ...text, output };
  return { ...text, output: { ...output, ...filesNamedIn(printed.slice(output.start.lastIndexOf("\n") + 1)) } };
}
