// One rule or hook is written in many ways across a team. These give it one form and one id.
import { posix } from "node:path";
import type { Item } from "@/lib/model/api/coverage";
import type { Behavior } from "@/lib/model/behavior";
import type { HookRegistration } from "@/lib/model/collector-event";
import type { ItemKind } from "@/lib/model/coverage";
import { GUARD_EVENTS } from "@/lib/model/hook-event-names";
import { parseMatcher } from "./hook-matcher";
import { itemId, keyOf } from "./item-id";
import { toPosix } from "./paths";
import { currentName, EDIT_TOOLS, parseRule, READ_TOOLS, type Rule, SHELL_TOOLS } from "./rule";

/** The folders that differ between machines. */
export interface Folders {
  homeDir?: string;
  /** Only for a file of the project's own, since the user's file names the same path in every project. */
  projectDir?: string;
  /** Only for the user's file, where a rule's `/path` starts. */
  configDir?: string;
}

export const bareItem = (id: string, text: string | null = null): Item => ({
  id,
  kind: keyOf(id).kind,
  text,
  event: null,
  matcher: null,
  if: null,
  async: false,
  plugin: null,
});

export const namedItem = (kind: ItemKind, name: string): Item => bareItem(itemId(kind, [name]), name);

const slashed = (path: string) => path.replaceAll("\\", "/");

/** Replaces a folder where a path starts with it. */
function shorten(text: string, folder: string | undefined, short: string): string {
  if (!folder || folder.length < 2) return text;
  const forms = [folder, slashed(folder), toPosix(folder)].map((form) => form.replace(/[^\w/]/g, "\\$&"));
  return text.replace(new RegExp(`(?<![\\w./-])(?:${forms.join("|")})(?=[\\\\/])`, "g"), () => short);
}

function portableSpecifier({ tool, aim, specifier }: Rule, { homeDir, configDir }: Folders): string | null {
  if (aim === null) return specifier;
  if (SHELL_TOOLS.includes(tool)) return shorten(aim, homeDir, "~").replace(/:\*$/, " *");
  if (!READ_TOOLS.includes(tool) && !EDIT_TOOLS.includes(tool)) return aim;
  const path = configDir && /^\/(?!\/)/.test(aim) ? `/${posix.join(toPosix(configDir), aim)}` : aim;
  return shorten(path, homeDir && `/${toPosix(homeDir)}`, "~");
}

/** Null for text that is no rule. */
export function ruleItem(written: string, behavior: Behavior, folders: Folders = {}): Item | null {
  const rule = parseRule(written, behavior, "");
  if (!rule) return null;
  const specifier = portableSpecifier(rule, folders);
  const hasMoved = specifier?.includes("~/") && !written.includes("~/");
  const id = itemId(behavior, [rule.tool], specifier === null ? [] : [specifier]);
  return bareItem(id, hasMoved ? `${rule.tool}(${specifier})` : written.trim());
}

/** What comes before a wrapped hook's own words: Hookscope by any path, and whatever starts it. */
const WRAP = /^(?:(?:\S*node|npx(?: -y)?)\s+)?(?:"[^"]*|'[^']*|\S*)hookscope(?:\.\w+)?["']?\s+wrap\s+(?:--\s+)?/;

function portableCommand(command: string, { homeDir, projectDir }: Folders): string {
  const unwrapped = command.trim().replace(WRAP, "");
  const inProject = projectDir === homeDir ? unwrapped : shorten(unwrapped, projectDir, "$CLAUDE_PROJECT_DIR");
  return shorten(inProject, homeDir, "~").replace(/"\$(?:HOME|\{HOME\})"(?=\/)|\$(?:HOME|\{HOME\})(?=\/)/g, "~");
}

const commandKey = (command: string): string =>
  slashed(command)
    .replace(/["']/g, "")
    .replace(/\$\{(\w+)\}/g, "$$$1")
    .replace(/\s+/g, " ")
    .replace(/(?<=^| )(?:\$CLAUDE_PROJECT_DIR\/|\.\/)+/g, "");

export function hookItem(hook: HookRegistration, folders: Folders, plugin: string | null): Item {
  const text = portableCommand(hook.command, folders);
  const matcher = parseMatcher(hook);
  const matchesAll = matcher.kind === "all" || hook.matcher === ".*";
  const names = matcher.kind === "names" ? matcher.names.map(currentName) : [hook.matcher ?? ""];
  const { event, type, if: condition = null, async = false } = hook;
  const conditionId = condition && (ruleItem(condition, "deny", folders)?.id ?? condition);
  const id = itemId("hook", [event, type, commandKey(text), conditionId, async, plugin], matchesAll ? [] : names);
  return { ...bareItem(id, text), event, matcher: matchesAll ? null : names.join("|"), if: condition, async, plugin };
}

/** Whether it can stop an action, or put it to the person. */
export function isGuard({ kind, event, async }: Item): boolean {
  if (kind !== "hook") return kind === "deny" || kind === "ask" || kind === "mod";
  return !async && (event === "PermissionRequest" || GUARD_EVENTS.includes(event ?? ""));
}
