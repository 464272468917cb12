import { attempt } from "@/lib/common/errors";
import type { Behavior } from "@/lib/model/behavior";
import type { CallTarget } from "@/lib/model/span";

export interface CheckedCall {
  tool: string;
  target: CallTarget;
  /** The working directory at the time of the call. */
  cwd: string;
  /** Where the session started. */
  projectDir: string;
  homeDir: string;
  /** No settings were recorded, so `homeDir` is only read off the working directory. */
  isHomeGuessed?: boolean;
}

/** The `Tool(param:value)` form, which tests one field of a call's input. */
interface Parameter {
  name: string;
  value: string;
}

export interface Rule {
  text: string;
  behavior: Behavior;
  tool: string;
  /** Null covers the whole tool. */
  specifier: string | null;
  /** The specifier, where it tests what a call is aimed at: its command, path, address or name. */
  aim: string | null;
  /** The specifier, where it tests another field of the input. */
  parameter: Parameter | null;
  /** Where a path with one leading slash starts. */
  root: string;
}

const RENAMED_TOOLS = new Map([
  ["Task", "Agent"],
  ["KillShell", "TaskStop"],
  ["BashOutput", "TaskOutput"],
]);
export const currentName = (tool: string): string => RENAMED_TOOLS.get(tool) ?? tool;

const SHELL_FIELDS = ["command", "description", "timeout", "run_in_background", "dangerouslyDisableSandbox"];

/** These tools' own specifiers can hold a colon too, as in `npm:*` or `plugin:reviewer`. */
const FIELDS = new Map([
  ["Bash", SHELL_FIELDS],
  ["PowerShell", SHELL_FIELDS],
  ["Agent", ["model", "isolation", "run_in_background", "subagent_type", "description", "prompt", "name", "mode"]],
  ["Skill", ["skill", "args"]],
]);

function parseParameter(tool: string, specifier: string | null): Parameter | null {
  const [, name, value] = specifier?.match(/^([a-z_]\w*)\s*:\s*(\S.*)$/s) ?? [];
  if (!name || !value || (tool === "WebFetch" && name === "domain")) return null;
  const isCommandPrefix = tool === "Bash" && name === "timeout" && value === "*";
  return isCommandPrefix || FIELDS.get(tool)?.includes(name) === false ? null : { name, value };
}

/** Null for text that is neither `Tool` nor `Tool(specifier)`. */
export function parseRule(text: string, behavior: Behavior, root: string): Rule | null {
  const [, tool, inner] = text.trim().match(/^([^\s()]+)(?:\((.*)\))?$/s) ?? [];
  if (!tool) return null;
  const specifier = !inner || inner === "*" ? null : inner.replace(/\\([()\\])/g, "$1");
  const parameter = parseParameter(currentName(tool), specifier);
  return { text, behavior, tool: currentName(tool), specifier, aim: parameter ? null : specifier, parameter, root };
}

/** One rule as it is, or several in quotes, as they stand in a settings file's list. */
export function splitRules(text: string): string[] {
  const entries = text
    .trim()
    .replace(/^\[(.*)\]$/s, "$1")
    .trim()
    .replace(/,$/, "");
  const list: unknown = entries.startsWith('"') && attempt(() => JSON.parse(`[${entries}]`));
  return Array.isArray(list) ? list.map(String) : [text];
}

export const formatRule = (tool: string, specifier: string): string =>
  `${tool}(${specifier.replace(/[()\\]/g, "\\$&")})`;

export const SHELL_TOOLS = ["Bash", "Monitor"];
export const READ_TOOLS = ["Read", "Grep", "Glob", "LSP"];
export const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
