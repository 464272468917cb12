import { matchesCommand } from "./command-rule";
import type { Rule } from "./rule";

const ALIASES = {
  "get-childitem": "gci ls dir",
  "get-content": "gc cat type",
  "remove-item": "ri rm del erase rd rmdir",
  "copy-item": "cpi cp copy",
  "move-item": "mi mv move",
  "rename-item": "rni ren",
  "new-item": "ni",
  "set-location": "sl cd chdir",
  "select-string": "sls",
  "invoke-webrequest": "iwr",
  "invoke-restmethod": "irm",
  "invoke-expression": "iex",
  "start-process": "saps start",
  "stop-process": "spps kill",
};
const CMDLETS = new Map(
  Object.entries(ALIASES).flatMap(([cmdlet, aliases]) => aliases.split(" ").map((alias) => [alias, cmdlet] as const)),
);

/** Claude Code matches without regard to case, and reads a common alias as its cmdlet. */
const canonical = (text: string) =>
  text
    .trim()
    .toLowerCase()
    .replace(/^\w+(?=\s|:\*$|$)/, (name) => CMDLETS.get(name) ?? name);

export function matchesPowerShell({ behavior }: Rule, specifier: string, command: string): boolean {
  const parts = command.split(/[|;\n]+|&&/).filter((part) => part.trim());
  const matches = (part: string) => matchesCommand(canonical(specifier), canonical(part));
  return behavior === "allow" ? parts.length > 0 && parts.every(matches) : parts.some(matches);
}
