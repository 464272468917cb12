import { join, relative, resolve } from "node:path";
import type { SettingsFile, SettingsLayer } from "@/lib/model/collector-event";
import type { HookDirs } from "@/lib/model/hook-command";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { listOf, objectOf, stringsOf } from "@/lib/sources/fields";
import { readJsonFile } from "./read-json";
import { toSettingsFile } from "./settings-file";

/** The hooks of enabled plugins. `settings` runs from the lowest precedence to the highest. */
export function pluginFiles(
  settings: { layer: SettingsLayer; json: unknown }[],
  configDir: string,
  dirs: HookDirs,
): SettingsFile[] {
  const enabled = new Map(
    settings.flatMap(({ layer, json }) =>
      Object.entries(objectOf(objectOf(json).enabledPlugins)).map(([id, isOn]) => [id, { isOn, layer }] as const),
    ),
  );
  const installed = objectOf(objectOf(readJsonFile(join(configDir, "plugins", "installed_plugins.json"))).plugins);
  return [...enabled].flatMap(([id, { isOn, layer }]) => {
    const pluginRoot = isOn ? installPath(installed[id], dirs.projectDir) : undefined;
    const files = pluginRoot ? hookFiles(id.replace(/@[^@]*$/, ""), pluginRoot, { ...dirs, pluginRoot }) : [];
    return layer === "managed" ? files.map((file) => ({ ...file, forced: true })) : files;
  });
}

/** A plugin can be installed once for the user and again for single projects; the project's copy wins. */
function installPath(installs: unknown, projectDir: string): string | undefined {
  const copies = [installs].flat().map(objectOf);
  const isHere = ({ projectPath }: JsonObject) =>
    typeof projectPath === "string" && !relative(projectPath, projectDir).startsWith("..");
  const copy = copies.find(isHere) ?? copies.find(({ projectPath }) => !projectPath) ?? copies[0];
  return stringsOf([copy?.installPath])[0];
}

function hookFiles(name: string, root: string, dirs: HookDirs): SettingsFile[] {
  const manifestPath = join(root, ".claude-plugin", "plugin.json");
  const declared = [objectOf(readJsonFile(manifestPath)).hooks].flat();
  const paths = new Set(["hooks/hooks.json", ...stringsOf(declared)].map((path) => resolve(root, path)));
  const fromFiles = [...paths].flatMap((path) => {
    const json = readJsonFile(path);
    if (json === "absent") return [];
    if (json === "unreadable") return toSettingsFile("plugin", path, json, dirs);
    const file = toSettingsFile("plugin", path, { hooks: json.hooks }, dirs);
    return listOf(json.modules).length > 0 ? { ...file, mod: name } : file;
  });
  const inline = declared
    .filter(isJsonObject)
    .map((json) => toSettingsFile("plugin", manifestPath, { hooks: json.hooks ?? json }, dirs));
  return [...fromFiles, ...inline];
}
