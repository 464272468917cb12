import {
  type EnabledPlugin,
  type HookRegistration,
  SETTINGS_LAYERS,
  type SettingsFile,
  type SettingsSnapshot,
} from "@/lib/model/collector-event";
import { isCollectorHook } from "@/lib/model/hook-command";
import type { JsonObject } from "@/lib/model/record";
import { booleanOf, countOf, flag, nameOf, objectOf, objectsOf, textOf } from "./fields";

const rulesOf = (value: unknown): string[] => (Array.isArray(value) ? value.flatMap((rule) => textOf(rule) ?? []) : []);

const layerOf = (value: unknown) => SETTINGS_LAYERS.find((layer) => layer === value) ?? "project";

const entriesOf = (list: unknown): EnabledPlugin[] | undefined =>
  Array.isArray(list)
    ? objectsOf(list).map((entry) => ({
        name: nameOf(entry.name) ?? "",
        layer: layerOf(entry.layer),
        disabled: flag(entry.disabled),
        notInstalled: flag(entry.notInstalled),
      }))
    : undefined;

function registrationOf(hook: JsonObject): HookRegistration {
  return {
    event: textOf(hook.event) ?? "",
    matcher: textOf(hook.matcher),
    if: textOf(hook.if),
    type: textOf(hook.type) ?? "",
    command: textOf(hook.command) ?? "",
    statusMessage: textOf(hook.statusMessage),
    timeout: typeof hook.timeout === "number" ? hook.timeout : countOf(hook.timeout),
    async: flag(hook.async),
    failsClosed: flag(hook.failsClosed),
    scriptMissing: flag(hook.scriptMissing),
    invalid: textOf(hook.invalid),
  };
}

function fileOf(file: JsonObject): SettingsFile {
  const hooks = objectsOf(file.hooks).map(registrationOf);
  return {
    layer: layerOf(file.layer),
    path: textOf(file.path) ?? "",
    allow: rulesOf(file.allow),
    ask: rulesOf(file.ask),
    deny: rulesOf(file.deny),
    hooks: hooks.filter((hook) => !isCollectorHook(hook.command)),
    records: flag(hooks.some((hook) => isCollectorHook(hook.command))),
    disableAllHooks: booleanOf(file.disableAllHooks),
    allowManagedHooksOnly: flag(file.allowManagedHooksOnly),
    allowManagedPermissionRulesOnly: flag(file.allowManagedPermissionRulesOnly),
    statusLine: (["hookscope", "other"] as const).find((whose) => whose === file.statusLine),
    unreadable: flag(file.unreadable),
    rejected: textOf(file.rejected),
    mod: textOf(file.mod),
    plugin: textOf(file.plugin),
    pluginRoot: textOf(file.pluginRoot),
    forced: flag(file.forced),
  };
}

/** Any sender can post a snapshot, so its shape is checked like any other payload's. */
export function settingsSnapshotOf(value: unknown): SettingsSnapshot {
  const snapshot = objectOf(value);
  return {
    homeDir: textOf(snapshot.homeDir) ?? "",
    projectDir: textOf(snapshot.projectDir) ?? "",
    files: objectsOf(snapshot.files).map(fileOf),
    plugins: entriesOf(snapshot.plugins),
    mcpServers: entriesOf(snapshot.mcpServers),
  };
}
