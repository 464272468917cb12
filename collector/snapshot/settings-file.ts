import type { HookRegistration, SettingsFile, SettingsLayer } from "@/lib/model/collector-event";
import { type HookDirs, isCollectorHook } from "@/lib/model/hook-command";
import type { JsonObject } from "@/lib/model/record";
import { listOf, objectOf, stringsOf } from "@/lib/sources/fields";
import { runsOurStatusLine } from "../install/status-line";
import { isScriptMissing } from "./script";
import { whyFileIsDropped, whyHookIsSkipped } from "./wrong-values";

const SWITCHES = ["disableAllHooks", "allowManagedHooksOnly", "allowManagedPermissionRulesOnly"] as const;

export function toSettingsFile(
  layer: SettingsLayer,
  path: string,
  json: JsonObject | "unreadable",
  dirs: HookDirs,
): SettingsFile {
  if (json === "unreadable") return { layer, path, allow: [], ask: [], deny: [], hooks: [], unreadable: true };
  const { allow, ask, deny } = objectOf(json.permissions);
  const file: SettingsFile = {
    layer,
    path,
    allow: stringsOf(allow),
    ask: stringsOf(ask),
    deny: stringsOf(deny),
    hooks: registrations(json.hooks, dirs),
  };
  for (const name of SWITCHES) if (typeof json[name] === "boolean") file[name] = json[name];
  const { command } = objectOf(json.statusLine);
  if (typeof command === "string") file.statusLine = runsOurStatusLine(command) ? "hookscope" : "other";
  // Managed settings lose only the wrong value.
  const rejected = layer !== "managed" && layer !== "plugin" && whyFileIsDropped(json);
  if (rejected) file.rejected = rejected;
  if (dirs.pluginRoot) file.pluginRoot = dirs.pluginRoot;
  return file;
}

function registrations(hooks: unknown, dirs: HookDirs): HookRegistration[] {
  return Object.entries(objectOf(hooks)).flatMap(([event, groups]) =>
    listOf(groups)
      .map(objectOf)
      .flatMap((group) => listOf(group.hooks).map((hook) => registration(event, group, objectOf(hook), dirs))),
  );
}

function registration(event: string, group: JsonObject, handler: JsonObject, dirs: HookDirs): HookRegistration {
  const type = typeof handler.type === "string" ? handler.type : "unknown";
  const args = Array.isArray(handler.args) ? stringsOf(handler.args) : null;
  const hook: HookRegistration = { event, type, command: [whatItRuns(handler), ...(args ?? [])].join(" ") };
  if (typeof group.matcher === "string") hook.matcher = group.matcher;
  if (typeof handler.if === "string") hook.if = handler.if;
  if (typeof handler.statusMessage === "string") hook.statusMessage = handler.statusMessage;
  if (typeof handler.timeout === "number") hook.timeout = handler.timeout;
  if (handler.async === true || handler.asyncRewake === true) hook.async = true;
  if (handler.onFailure === "block") hook.failsClosed = true;
  const invalid = whyHookIsSkipped(group, handler);
  if (invalid) hook.invalid = invalid;
  const isShell = typeof handler.command === "string" && handler.shell !== "powershell";
  // Hookscope's own hook is there some thirty times, and parsing it would be most of a snapshot's work.
  if (isShell && !isCollectorHook(hook.command) && isScriptMissing(whatItRuns(handler), args, dirs))
    hook.scriptMissing = true;
  return hook;
}

function whatItRuns({ command, url, prompt, server, tool }: JsonObject): string {
  return stringsOf([command, url, prompt])[0] ?? stringsOf([server, tool]).join("/");
}
