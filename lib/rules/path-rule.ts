import ignore, { type Ignore } from "ignore";
import type { FileAccess } from "./files";
import { pathWithin } from "./paths";
import type { Call, Rule } from "./rule";

const compiled = new WeakMap<Rule, Ignore>();

export const isException = (rule: Rule): boolean => rule.specifier?.startsWith("!") ?? false;

function anchored({ specifier }: Rule): { anchor: string; pattern: string } {
  const text = specifier?.replace(/^!/, "") ?? "**";
  const [anchor = ""] = text.match(/^(\/\/|~\/|\/|\.\/)/) ?? [];
  return { anchor, pattern: text.slice(anchor.length) };
}

/** Whether a match would hold only if the home folder was guessed right: one side is written from `~`, the other not. */
export const restsOnGuess = (rule: Rule, { fromHome }: FileAccess, { isHomeGuessed = false }: Call): boolean =>
  isHomeGuessed && (anchored(rule).anchor === "~/") !== fromHome;

/** Whether the rule's gitignore pattern covers an absolute path. An exception (`!x`) covers what it exempts. */
export function matchesPath(rule: Rule, path: string, call: Call): boolean {
  const { anchor, pattern } = anchored(rule);
  // Claude Code drops a leading `./`, but not one that follows a `!`.
  if (anchor === "./" && isException(rule)) return false;
  const matcher = compiled.get(rule) ?? ignore().add([gitignorePattern(pattern, anchor, rule)]);
  compiled.set(rule, matcher);
  // A relative rule follows a `cd`. One that restricts also goes on holding for the folder where the session started.
  const relativeTo = rule.behavior === "allow" ? [call.cwd] : [call.cwd, call.projectDir];
  const bases = { "//": ["/"], "~/": [call.homeDir], "/": [rule.root] }[anchor] ?? relativeTo;
  return bases.some((base) => {
    const relative = pathWithin(base, path);
    return relative !== null && ignore.isPathValid(relative) && matcher.ignores(relative);
  });
}

function gitignorePattern(pattern: string, anchor: string, { behavior }: Rule): string {
  // `dir/**` covers the folder itself too, and so is matched as plain `dir`.
  const folder = pattern.endsWith("/**") ? pattern.slice(0, -3) : null;
  const isRelative = anchor === "" || anchor === "./";
  // Unanchored, a single name matches at any depth. Only an allow rule for a folder is kept from that.
  const isPinned = !isRelative || (folder !== null && behavior === "allow");
  return `${isPinned ? "/" : ""}${folder ?? pattern}`;
}
