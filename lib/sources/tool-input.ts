import type { FactText, StatementOf } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import type { CallTarget } from "@/lib/model/span";
import { PRIMARY_FIELDS } from "@/lib/model/tool-names";
import { clipped, oneLine } from "./excerpt";
import { flag, nameOf, objectOf, stringsOf, textOf } from "./fields";

/** The skill or subagent type, which is a name and not content. */
function toolDetail(input: unknown): string | undefined {
  const { skill, subagent_type } = objectOf(input);
  return nameOf(skill) ?? nameOf(subagent_type);
}

function currentTodo(value: unknown): string | undefined {
  if (!Array.isArray(value) || value.length === 0) return undefined;
  const todos = value.map(objectOf);
  const done = todos.filter(({ status }) => status === "completed").length;
  const current = textOf(todos.find(({ status }) => status === "in_progress")?.content);
  return `${done} of ${todos.length} done${current ? `: ${current}` : ""}`;
}

const OPTION_VALUE = /^\S{0,64}$/;
const MAX_PARAMS = 24;

function paramsOf(input: JsonObject): CallTarget["params"] {
  const params = Object.entries(input)
    .filter(([field, value]) => typeof value !== "object" && value !== undefined && !PRIMARY_FIELDS.includes(field))
    .slice(0, MAX_PARAMS)
    .map(([field, value]) => [nameOf(field) ?? "", OPTION_VALUE.test(`${value}`) ? `${value}` : null]);
  return params.length > 0 ? Object.fromEntries(params) : undefined;
}

const MAX_PATHS = 20;

const pathsOf = ({ paths, files }: JsonObject): string[] =>
  stringsOf(paths ?? files)
    .slice(0, MAX_PATHS)
    .map(clipped);

/** What a call is aimed at, and one line that says so. */
export function describeInput(value: unknown): FactText | undefined {
  const input = objectOf(value);
  const command = textOf(input.command);
  const path = textOf(input.file_path) ?? textOf(input.notebook_path) ?? textOf(input.path);
  const url = textOf(input.url);
  const name = toolDetail(input);
  const params = paramsOf(input);
  const target: CallTarget | undefined =
    command || path || url || name || params
      ? { command: command && clipped(command), path: path && clipped(path), url: url && clipped(url), name, params }
      : undefined;
  const summary = oneLine(
    command ??
      textOf(input.pattern) ??
      path ??
      url ??
      textOf(input.query) ??
      textOf(input.description) ??
      Object.values(input).map(textOf).find(Boolean) ??
      pathsOf(input)[0] ??
      currentTodo(input.todos) ??
      textOf(objectOf(Array.isArray(input.questions) && input.questions[0]).question),
  );
  return summary || target ? { summary, target } : undefined;
}

const SCRIPT_NAME = /\.(?:sh|bash|zsh|py|[cm]?js|rb|pl|php|ps1)$/;
/** A script that is written to get around a denial is short, and every byte here is stored a second time. */
const SCRIPT_CHARS = 4096;

/** The same, with what shows which files the call reaches: the script or code that it holds, and its list of paths. */
function describeFully(input: JsonObject): FactText | undefined {
  const text = describeInput(input);
  const content = textOf(input.content);
  const isScript = content?.startsWith("#!") || SCRIPT_NAME.test(text?.target?.path ?? "");
  const script = (isScript ? content : textOf(input.code))?.slice(0, SCRIPT_CHARS);
  const paths = pathsOf(input);
  return script || paths.length > 0 ? { ...text, script, paths } : text;
}

/** What a call's input says of the call. */
export function describeCall(value: unknown): Pick<StatementOf<"call">, "detail" | "unsandboxed" | "text"> {
  const input = objectOf(value);
  return { detail: toolDetail(input), unsandboxed: flag(input.dangerouslyDisableSandbox), text: describeFully(input) };
}
