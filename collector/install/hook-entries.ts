import { isDeepStrictEqual } from "node:util";
import { isCollectorHook } from "@/lib/model/hook-command";
import { COMMON_EVENTS, NEWER_EVENTS } from "@/lib/model/hook-event-names";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { listOf, objectOf } from "@/lib/sources/fields";
import { binDir, hookscopeHome } from "../paths";
import { launcherIn } from "./bin-folder";
import { isOlder } from "./client-version";
import type { JsonText } from "./json-text";
import { shellPath } from "./shell-path";

const KNOWS_NEWER_EVENTS = "2.1.358";

export interface Entry {
  event: string;
  group: { matcher?: string; hooks: [JsonObject] };
}

/** Unless told, Claude Code on Windows hands a command to PowerShell when it finds no Git Bash. A plugin goes anywhere. */
const shellOn = (platform: NodeJS.Platform | "any") =>
  (platform === "win32" || platform === "any") && { shell: "bash" };

/**
 * Sourcing the script saves a second shell. It ends in `exit 0`; without it, the input is read and thrown away.
 * `home` and `bin` are shell words.
 */
export function recordingEntries(events: string[], home: string, bin: string, via: "settings" | "plugin"): Entry[] {
  const command =
    `hookscope_home=${home} hookscope_bin=${bin} hookscope_via=${via}; ` +
    '[ -r "$hookscope_bin/hook.sh" ] && . "$hookscope_bin/hook.sh"; cat >/dev/null';
  const hook = { type: "command", command, async: true, ...shellOn(via === "plugin" ? "any" : process.platform) };
  return events.map((event) => ({ event, group: { hooks: [hook] } }));
}

/** Where nothing tells its version, the client is taken to be one that has yet to be installed, and so new. */
export function settingsEntries(clientVersion: string | undefined): Entry[] {
  const events = [...COMMON_EVENTS, ...(isOlder(clientVersion, KNOWS_NEWER_EVENTS) ? [] : NEWER_EVENTS)];
  return recordingEntries(events, shellPath(hookscopeHome()), '"$hookscope_home/bin"', "settings");
}

const GUARD_TAIL = " guard 2>/dev/null || true";

/** The guard has to be waited for. Whatever goes wrong, it must not exit 2, which would block the switch. */
export function guardEntries(): Entry[] {
  const command = shellPath(launcherIn(binDir())) + GUARD_TAIL;
  const hooks: [JsonObject] = [{ type: "command", command, ...shellOn(process.platform) }];
  return [
    { event: "PreModelSwitch", group: { hooks } },
    { event: "SessionStart", group: { matcher: "resume|fork", hooks } },
  ];
}

const commandOf = (hook: unknown) => String(objectOf(hook).command);
export const isGuard = (hook: unknown) => commandOf(hook).endsWith(`/bin/hookscope'${GUARD_TAIL}`);
const isOurs = (hook: unknown) => isCollectorHook(commandOf(hook)) || isGuard(hook);

/** Every hook that an `install` added, with its place. */
export function findOurHooks(json: JsonText) {
  return Object.entries(objectOf(json.get(["hooks"]))).flatMap(([event, groups]) =>
    listOf(groups).flatMap((group, groupIndex) =>
      listOf(objectOf(group).hooks).flatMap((hook, hookIndex) =>
        isJsonObject(hook) && isOurs(hook) ? [{ event, groupIndex, hookIndex, hook }] : [],
      ),
    ),
  );
}

/** Makes Hookscope's hooks exactly `wanted`. Returns the events that lost one. */
export function setOurHooks(json: JsonText, wanted: Entry[]): string[] {
  const missing = new Set(wanted);
  const unwanted = findOurHooks(json).filter(({ event, hook }) => {
    const match = [...missing].find((entry) => entry.event === event && isDeepStrictEqual(entry.group.hooks[0], hook));
    return !(match && missing.delete(match));
  });
  for (const { event, groupIndex, hookIndex } of unwanted.toReversed()) {
    json.remove(["hooks", event, groupIndex, "hooks", hookIndex]);
    if (json.isEmpty(["hooks", event, groupIndex, "hooks"])) json.remove(["hooks", event, groupIndex]);
  }
  for (const { event, group } of missing) {
    if (!Array.isArray(json.get(["hooks", event]) ?? []) || json.get(["hooks", event]) === null) {
      throw new Error(`In Claude Code's settings, hooks.${event} is not a list. Mend it and try again.`);
    }
    json.append(["hooks", event], null, group);
  }
  return unwanted.map(({ event }) => event);
}
