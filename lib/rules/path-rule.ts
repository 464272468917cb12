import ignore, { type Ignore } from "ignore";
import type { FileAccess } from "./files";
import { pathWithin } from "./paths";
import type { CheckedCall, Rule } from "./rule";

const compiled = new WeakMap<Rule, Ignore>();

export const isException = (rule: Rule): boolean => rule.specifier?.startsWith("!") ?? false;

const isRelative = (anchor: string): boolean => anchor === "" || anchor === "./";

function anchored({ specifier }: Rule): { anchor: string; pattern: string } {
  const text = specifier ?? "**";
  const [anchor = ""] = text.match(/^(\/\/|~\/|\/|\.\/)/) ?? [];
  return { anchor, pattern: text.slice(anchor.length) };
}

/** Whether a match would hold only if the home folder was guessed right: one side is written from `~`, the other not. */
export const restsOnGuess = (rule: Rule, { fromHome }: FileAccess, { isHomeGuessed = false }: CheckedCall): boolean =>
  isHomeGuessed && (anchored(rule).anchor === "~/") !== fromHome;

function matcherOf(rule: Rule, exceptions: Rule[]): Ignore {
  const { anchor, pattern } = anchored(rule);
  const own = compiled.get(rule) ?? ignore().add([gitignorePattern(pattern, anchor, rule)]);
  compiled.set(rule, own);
  if (exceptions.length === 0 || !isRelative(anchor)) return own;
  return ignore()
    .add(own)
    .add(exceptions.map((one) => gitignorePattern(one.specifier ?? "", "", one)));
}

/** Whether the rule's gitignore pattern covers an absolute path, with the `!patterns` that follow it. */
export function matchesPath(rule: Rule, path: string, call: CheckedCall, exceptions: Rule[] = []): boolean {
  const { anchor } = anchored(rule);
  const matcher = matcherOf(rule, exceptions);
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
  // Unanchored, a single name matches at any depth. Only an allow rule for a folder is kept from that.
  const isPinned = !isRelative(anchor) || (folder !== null && behavior === "allow");
  return `${isPinned ? "/" : ""}${folder ?? pattern}`;
}
