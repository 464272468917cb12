import type { Behavior } from "@/lib/model/behavior";
import { approvesPart, isExact, isReadOnly, restrictsLine } from "./command-rule";
import { type FileAccess, filesOf } from "./files";
import { passesParameter } from "./parameter";
import { isException, matchesPath } from "./path-rule";
import { pathWithin } from "./paths";
import { matchesPowerShell } from "./powershell";
import { type Call, currentName, READ_TOOLS, type Rule, SHELL_TOOLS } from "./rule";
import { parseShell, type ShellLine } from "./shell";
import { matchesWildcard } from "./wildcard";

/** A call, taken apart once for all the rules that it is tested against. */
export interface AnalysedCall extends Call {
  line: ShellLine | null;
  files: FileAccess[];
}

export function analyse(call: Call): AnalysedCall {
  const { command } = call.target;
  const line = command !== undefined && SHELL_TOOLS.includes(call.tool) ? parseShell(command) : null;
  return { ...call, tool: currentName(call.tool), line, files: filesOf(call, line) };
}

export function matchesToolName({ tool: pattern, behavior }: Rule, tool: string): boolean {
  if (!pattern.includes("*")) return tool === pattern || (isMcpServer(pattern) && tool.startsWith(`${pattern}__`));
  return (behavior !== "allow" || /^mcp__[^*]+__/.test(pattern)) && matchesWildcard(pattern, tool);
}

export const isMcpServer = (name: string) => name.startsWith("mcp__") && name.split("__").length === 2;

export const hostOf = (url: string): string | null =>
  URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : null;

function matchesDomain(specifier: string, url: string): boolean {
  const host = hostOf(url)?.split(".");
  if (!host || !specifier.startsWith("domain:")) return false;
  const labels = specifier.slice("domain:".length).toLowerCase().replace(/\.$/, "").split(".");
  // A leading `*` stands for any number of labels; any other stays between two dots.
  const fits = labels[0] === "*" ? host.length >= labels.length : host.length === labels.length;
  return fits && labels.every((label, at) => matchesWildcard(label, host.at(at - labels.length) ?? ""));
}

function matchesSkill(specifier: string, skill: string): boolean {
  const [pattern = "", name = ""] = [specifier, skill].map((text) => text.replace(/^\//, ""));
  return /[ :]\*$/.test(pattern) ? name.startsWith(pattern.slice(0, -2)) : name === pattern;
}

function coversFile(rule: Rule, file: FileAccess, call: AnalysedCall): boolean {
  // What may not be read may not be changed with the file tools either.
  const alsoWrites = rule.behavior === "deny" && !call.line && call.tool !== "NotebookEdit";
  const applies = rule.tool === "Edit" ? file.writes : rule.tool === "Read" && (!file.writes || alsoWrites);
  return applies && rule.specifier !== null && matchesPath(rule, file.path, call);
}

/** Whether the rule has a say in the call. For an allow rule and a compound command, in some part of it. */
export function touches(rule: Rule, call: AnalysedCall): boolean {
  const { aim } = rule;
  const { command = "", url, name } = call.target;
  if (aim === null) return matchesToolName(rule, call.tool) && passesParameter(rule, call) === true;
  if (rule.tool === "Read" || rule.tool === "Edit") return call.files.some((file) => coversFile(rule, file, call));
  if (rule.tool === "Bash" && call.line) {
    if (rule.behavior !== "allow") return restrictsLine(aim, command, call.line);
    return command.trim() === aim || call.line.commands.some((part) => approvesPart(aim, part));
  }
  if (rule.tool !== call.tool) return false;
  if (rule.tool === "PowerShell") return matchesPowerShell(rule, aim, command);
  if (rule.tool === "WebFetch") return url !== undefined && matchesDomain(aim, url);
  if (name === undefined) return false;
  return rule.tool === "Skill" ? matchesSkill(aim, name) : name === aim;
}

/** The deny or ask rules that stop a call. As in gitignore, a later `!pattern` lifts the path rules before it. */
export function restricting<R extends Rule>(rules: readonly R[], behavior: Behavior, call: AnalysedCall): R[] {
  const touching = rules.filter((rule) => rule.behavior === behavior && touches(rule, call));
  const isLifted = (rule: R, at: number) =>
    rule.specifier !== null && touching.slice(at).some((later) => isException(later) && later.tool === rule.tool);
  return touching.filter((rule, at) => !isLifted(rule, at));
}

/** Whether these allow rules, with what Claude Code allows by itself, spare the call a prompt. */
export function approves(rules: readonly Rule[], call: AnalysedCall): boolean {
  const touching = rules.filter((rule) => rule.behavior === "allow" && touches(rule, call));
  const { line } = call;
  if (!line) {
    const readsProject =
      READ_TOOLS.includes(call.tool) && call.files.every(({ path }) => pathWithin(call.cwd, path) !== null);
    return touching.length > 0 || readsProject;
  }
  if (touching.some(({ specifier }) => specifier === null)) return true;
  const specifiers = touching.flatMap(({ tool, specifier }) => (tool === "Bash" && specifier ? [specifier] : []));
  if (specifiers.some((text) => isExact(text) && text === call.target.command?.trim())) return true;
  const written = filesOf(call, { ...line, commands: [] }).filter((file) => file.writes);
  return (
    !line.opaque &&
    written.every((file) => touching.some((rule) => coversFile(rule, file, call))) &&
    line.commands.every((part) => isReadOnly(part) || specifiers.some((text) => approvesPart(text, part)))
  );
}

/** What Claude Code's default mode does with a call: deny wins over ask, and ask over allow. */
export function verdictOf(rules: readonly Rule[], call: AnalysedCall): Behavior {
  if (restricting(rules, "deny", call).length > 0) return "deny";
  return restricting(rules, "ask", call).length === 0 && approves(rules, call) ? "allow" : "ask";
}
