import type { FactText } from "@/lib/model/fact";
import { type CheckedCall, currentName, EDIT_TOOLS } from "../rule";
import { followWords } from "./programs";
import { copy } from "./programs/changes";
import { followCode } from "./programs/code";
import { unknownProgram } from "./programs/interpreters";
import { search } from "./programs/searches";
import { type Data, literal, NOISE, NOTHING } from "./shell/data";
import { followText } from "./shell/follow";
import { act, read, type Script, type Shell, type Trace, touch, write } from "./shell/state";

export interface TracedCall extends CheckedCall, Pick<FactText, "summary" | "script" | "paths"> {
  id: string;
}

/** An MCP tool is known only by the words of its name. */
const MCP_VERBS = [
  ["list", /^(list|ls|tree|stat|info|exists|metadata|directory|glob)$/],
  ["delete", /^(delete|remove|rm|unlink)$/],
  ["move", /^(move|rename|copy)$/],
  ["write", /^(write|edit|create|update|append|replace|patch|insert|save)$/],
  ["search", /^(search|grep|find)$/],
  ["read", /^(read|get|view|cat|open|load|show|head|tail|fetch|contents?)$/],
] as const;
const PATH_FIELD = /path|file|^(uri|source|src)$/i;

function mcpCall({ tool, target, script, paths = [] }: TracedCall, shell: Shell): Data {
  const params = Object.entries(target.params ?? {});
  const named = params.flatMap(([field, value]) => (value && PATH_FIELD.test(field) ? value : []));
  const args = [target.path ?? [], target.url?.startsWith("file:") ? target.url : [], paths, named].flat().map(literal);
  const invocation = { program: tool, args, shell, stdin: NOTHING };
  const words = tool.slice(tool.lastIndexOf("__")).split(/[_-]+|(?=[A-Z])/);
  const [verb] = MCP_VERBS.find(([, pattern]) => words.some((word) => pattern.test(word.toLowerCase()))) ?? [];
  if (verb === "read") return read(shell, args);
  if (verb === "search") return read(shell, args.length > 0 ? args : [literal(".")], "part", { deep: true });
  if (verb === "move") return copy(shell, args.slice(0, 1), literal(target.params?.destination ?? ""), { deep: true });
  if (verb === "write") for (const file of args) write(shell, file, script ? literal(script) : NOISE);
  else if (verb) touch(shell, verb, args);
  else return script ? followCode(script, invocation) : unknownProgram(invocation);
  return NOISE;
}

function followCall(call: TracedCall, shell: Shell): Data {
  const { command, path, url, params } = call.target;
  const tool = currentName(call.tool);
  const file = literal(path ?? ".");
  if (url && !url.startsWith("file:")) act(shell, { verb: "fetch", url });
  // PowerShell's everyday commands parse alike, once its backslashes no longer escape.
  if (command) return followText(tool === "PowerShell" ? command.replaceAll("\\", "/") : command, shell, NOTHING);
  if (tool.startsWith("mcp__") || tool === "ReadMcpResourceTool") return mcpCall(call, shell);
  if (tool === "Grep") {
    const only = params?.glob ? [params.glob] : [];
    const prints = params?.output_mode === "content" ? "lines" : "counts";
    return search(shell, NOTHING, {
      pattern: call.summary ?? "",
      paths: [file],
      filters: { deep: true, only },
      prints,
    });
  }
  if (!path) return NOISE;
  if (tool === "Read" || tool === "NotebookRead") return read(shell, [file]);
  if (EDIT_TOOLS.includes(tool)) write(shell, file, call.script ? literal(call.script) : NOISE);
  if (tool === "Glob" || tool === "LS") touch(shell, "list", [file]);
  return NOISE;
}

/** What a call does. `scripts` holds what earlier calls wrote, and gains what this one writes. */
export function traceOf(call: TracedCall, scripts: Map<string, Script>): Trace {
  const { id, cwd, homeDir, target } = call;
  const texts = [target.command ?? call.script ?? ""];
  const trace: Trace = { actions: [], printed: NOTHING, texts, dirs: new Set([cwd]), unseen: false };
  trace.printed = followCall(call, {
    cwd,
    homeDir,
    variables: new Map(),
    functions: new Map(),
    loaded: [],
    trace,
    scripts,
    call: { id, cwd, part: "", depth: 0, steps: 0, pipes: new Map() },
    runText: followText,
    runWords: followWords,
  });
  return trace;
}
