import type { SettingsSnapshot } from "@/lib/model/collector-event";
import type { JsonObject } from "@/lib/model/record";
import { objectOf } from "@/lib/sources/fields";
import { mcpServers } from "./mcp-servers";
import { defaultPlaces, type Places, remoteSettingsFile, settingsPaths } from "./places";
import { readPlugins } from "./plugins";
import { readJsonFile } from "./read-json";
import { toSettingsFile } from "./settings-file";

const CONTROL_KEYS = ["wslInheritsWindowsSettings", "managedSourcesBehavior"];

/** Claude Code uses one managed source, the server's before the files, unless that one says to merge them. */
const overrulesManagedFiles = (remote: JsonObject) =>
  remote.managedSourcesBehavior !== "merge" && Object.keys(remote).some((key) => !CONTROL_KEYS.includes(key));

/**
 * The permission rules, hooks, plugins and MCP servers for a session started in `projectDir`.
 * Settings files also hold secrets (`env`, HTTP headers), so fields are picked one by one, never copied wholesale.
 */
export function snapshotSettings(projectDir: string, places: Places = defaultPlaces()): SettingsSnapshot {
  const dirs = { projectDir, homeDir: places.homeDir };
  const present = settingsPaths(projectDir, places).flatMap(({ layer, path }) => {
    const json = readJsonFile(path);
    return json === "absent" ? [] : [{ layer, path, json }];
  });
  const remote = present.find(({ path }) => path === remoteSettingsFile(places));
  const isAlone = overrulesManagedFiles(objectOf(remote?.json));
  const found = present.filter((file) => !isAlone || file.layer !== "managed" || file === remote);
  const read = found.map(({ layer, path, json }) => ({ layer, json, file: toSettingsFile(layer, path, json, dirs) }));
  const accepted = read.filter(({ file }) => !file.rejected);
  const plugins = readPlugins(accepted, places.configDir, dirs);
  const settings = accepted.map(({ json }) => objectOf(json));
  return {
    ...dirs,
    files: [...read.map(({ file }) => file), ...plugins.files],
    plugins: plugins.enabled,
    mcpServers: mcpServers(projectDir, places, settings, plugins.mcpServers),
  };
}
