import { join, relative, resolve } from "node:path";
import type { EnabledPlugin, SettingsFile, SettingsLayer } from "@/lib/model/collector-event";
import type { HookDirs } from "@/lib/model/hook-command";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { flag, listOf, objectOf, stringsOf } from "@/lib/sources/fields";
import { serverNames } from "./mcp-servers";
import { readJsonFile } from "./read-json";
import { toSettingsFile } from "./settings-file";

interface Plugins {
  enabled: EnabledPlugin[];
  /** Those that hold their hooks. */
  files: SettingsFile[];
  mcpServers: string[];
}

/** The enabled plugins, and what they bring. `settings` runs from the lowest precedence to the highest. */
export function readPlugins(
  settings: { layer: SettingsLayer; json: unknown }[],
  configDir: string,
  dirs: HookDirs,
): Plugins {
  const choices = settings.flatMap(({ layer, json }) =>
    Object.entries(objectOf(objectOf(json).enabledPlugins)).map(([id, isOn]) => ({ id, isOn, layer })),
  );
  const deciding = new Map(choices.map((choice) => [choice.id, choice]));
  const installed = objectOf(objectOf(readJsonFile(join(configDir, "plugins", "installed_plugins.json"))).plugins);
  const rootOf = (id: string) => installPath(installed[id], dirs.projectDir);
  const loaded = [...deciding.values()].flatMap(({ id, isOn, layer }) => {
    const root = isOn ? rootOf(id) : undefined;
    if (!root) return [];
    const manifest = objectOf(readJsonFile(manifestPathOf(root)));
    return { name: id.replace(/@[^@]*$/, ""), root, manifest, isForced: layer === "managed" };
  });
  return {
    enabled: choices
      .filter(({ isOn }) => isOn)
      .map(({ id, layer }) => ({
        name: id,
        layer,
        disabled: flag(!deciding.get(id)?.isOn),
        notInstalled: flag(!rootOf(id) && !id.endsWith("@builtin")),
      })),
    files: loaded.flatMap((plugin) =>
      hookFiles(plugin, { ...dirs, pluginRoot: plugin.root }).map((file) => ({
        ...file,
        plugin: plugin.name,
        forced: flag(plugin.isForced),
      })),
    ),
    mcpServers: loaded.flatMap(mcpServersOf),
  };
}

interface Plugin {
  name: string;
  root: string;
  manifest: JsonObject;
}

const manifestPathOf = (root: string) => join(root, ".claude-plugin", "plugin.json");

/** Under the names that Claude Code gives them. A plugin's file may leave out the key `mcpServers`. */
function mcpServersOf({ name, root, manifest }: Plugin): string[] {
  const declared = [manifest.mcpServers].flat();
  const files = [".mcp.json", ...stringsOf(declared)].map((path) => objectOf(readJsonFile(resolve(root, path))));
  return [...files.map((json) => json.mcpServers ?? json), ...declared]
    .flatMap(serverNames)
    .map((server) => `plugin:${name}:${server}`);
}

/** A plugin can be installed once for the user and again for single projects; the project's copy wins. */
function installPath(installs: unknown, projectDir: string): string | undefined {
  const copies = [installs].flat().map(objectOf);
  const isHere = ({ projectPath }: JsonObject) =>
    typeof projectPath === "string" && !relative(projectPath, projectDir).startsWith("..");
  const copy = copies.find(isHere) ?? copies.find(({ projectPath }) => !projectPath) ?? copies[0];
  return stringsOf([copy?.installPath])[0];
}

function hookFiles({ name, root, manifest }: Plugin, dirs: HookDirs): SettingsFile[] {
  const declared = [manifest.hooks].flat();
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
    .map((json) => toSettingsFile("plugin", manifestPathOf(root), { hooks: json.hooks ?? json }, dirs));
  return [...fromFiles, ...inline];
}
