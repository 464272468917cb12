import type { Behavior } from "@/lib/model/behavior";
import { approvesPart, restrictsLine } from "./command-rule";
import { type FileAccess, filesOf } from "./files";
import { passesParameter } from "./parameter";
import { isException, matchesPath, restsOnGuess } from "./path-rule";
import { foldersAbove } from "./paths";
import { matchesPowerShell } from "./powershell";
import { type CheckedCall, currentName, type Rule, SHELL_TOOLS } from "./rule";
import { parseShell, type ShellLine } from "./shell";
import { matchesWildcard } from "./wildcard";

/** A call, taken apart once for all the rules that it is tested against. */
export interface AnalysedCall extends CheckedCall {
  line: ShellLine | null;
  files: FileAccess[];
}

export function analyse(call: CheckedCall): AnalysedCall {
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

const isPathRule = ({ tool, aim }: Rule): boolean => aim !== null && (tool === "Read" || tool === "Edit");

function appliesToFile({ tool, behavior, specifier }: Rule, file: FileAccess, call: AnalysedCall): boolean {
  // An ask rule for a path leaves commands alone.
  if (specifier === null || (behavior === "ask" && call.line)) return false;
  // What may not be read may not be changed with the file tools either.
  if (tool === "Edit") return file.writes;
  return tool === "Read" && (file.reads || (behavior === "deny" && !call.line && call.tool !== "NotebookEdit"));
}

export const coversFile = (rule: Rule, file: FileAccess, call: AnalysedCall, exceptions?: Rule[]): boolean =>
  !file.unsure &&
  !restsOnGuess(rule, file, call) &&
  appliesToFile(rule, file, call) &&
  matchesPath(rule, file.path, call, exceptions);

function mayCoverFile(rule: Rule, file: FileAccess, call: AnalysedCall, exceptions?: Rule[]): boolean {
  if (!appliesToFile(rule, file, call)) return false;
  const homes = restsOnGuess(rule, file, call) ? foldersAbove(file.path) : [call.homeDir];
  return homes.some((homeDir) => matchesPath(rule, file.path, { ...call, homeDir }, exceptions));
}

/** Whether the rule has a say in the call. For an allow rule and a compound command, in some part of it. */
export function touches(rule: Rule, call: AnalysedCall): boolean {
  const { aim } = rule;
  const { command = "", url, name } = call.target;
  if (aim === null) return matchesToolName(rule, call.tool) && passesParameter(rule, call) === true;
  if (isPathRule(rule)) return call.files.some((file) => coversFile(rule, file, call));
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

/** The same, or the record cannot tell. */
export const mayTouch = (rule: Rule, call: AnalysedCall): boolean =>
  isPathRule(rule) ? call.files.some((file) => mayCoverFile(rule, file, call)) : touches(rule, call);

type Sourced = Rule & { layer?: string };

/** As in gitignore, a later `!pattern` lifts the path rules before it, but only in its own source. */
function stopping<R extends Sourced>(rules: readonly R[], call: AnalysedCall, covers: typeof coversFile): R[] {
  return rules.filter((rule, at) => {
    if (!isPathRule(rule)) return touches(rule, call);
    if (isException(rule)) return false;
    const exceptions = rules
      .slice(at)
      .filter((one) => isException(one) && one.tool === rule.tool && one.layer === rule.layer);
    return call.files.some((file) => covers(rule, file, call, exceptions));
  });
}

const listed = <R extends Rule>(rules: readonly R[], behavior: Behavior) =>
  rules.filter((rule) => rule.behavior === behavior);

/** The deny or ask rules that stop a call. */
export const restricting = <R extends Sourced>(rules: readonly R[], behavior: Behavior, call: AnalysedCall): R[] =>
  stopping(listed(rules, behavior), call, coversFile);

/** Those, and the ones of which the record cannot tell. */
export const mayRestrict = <R extends Sourced>(rules: readonly R[], behavior: Behavior, call: AnalysedCall): R[] =>
  stopping(listed(rules, behavior), call, mayCoverFile);
