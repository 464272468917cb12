import type { Behavior } from "@/lib/model/behavior";
import type { CallTarget } from "@/lib/model/span";
import { type Parameter, parseParameter } from "./parameter";

export interface Call {
  tool: string;
  target: CallTarget;
  /** The working directory at the time of the call. */
  cwd: string;
  homeDir: string;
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

/** Null for text that is neither `Tool` nor `Tool(specifier)`. */
export function parseRule(text: string, behavior: Behavior, root: string): Rule | null {
  const [, tool, inner] = text.trim().match(/^([^\s()]+)(?:\((.*)\))?$/s) ?? [];
  if (!tool) return null;
  const specifier = !inner || inner === "*" ? null : inner.replace(/\\([()\\])/g, "$1");
  const parameter = parseParameter(currentName(tool), specifier);
  return { text, behavior, tool: currentName(tool), specifier, aim: parameter ? null : specifier, parameter, root };
}

export const formatRule = (tool: string, specifier: string): string =>
  `${tool}(${specifier.replace(/[()\\]/g, "\\$&")})`;

export const SHELL_TOOLS = ["Bash", "Monitor"];
export const READ_TOOLS = ["Read", "Grep", "Glob", "LSP"];
export const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
