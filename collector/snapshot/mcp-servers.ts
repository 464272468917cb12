import { dirname, join } from "node:path";
import { firstOf } from "@/lib/common/lists";
import type { McpServer, SettingsLayer } from "@/lib/model/collector-event";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { objectOf, objectsOf, stringsOf } from "@/lib/sources/fields";
import { mainCheckout, type Places } from "./places";
import { readJsonFile } from "./read-json";

/** A server's value holds its command, address, headers and `env`, so nothing but its key is ever taken. */
export const serverNames = (servers: unknown): string[] =>
  Object.entries(objectOf(servers)).flatMap(([name, server]) => (isJsonObject(server) ? name : []));

const withParents = (dir: string): string[] => (dirname(dir) === dir ? [dir] : [dir, ...withParents(dirname(dir))]);

/** `.claude.json` lies in the home folder, unless `CLAUDE_CONFIG_DIR` is set. */
function readState({ homeDir, configDir }: Places): ReturnType<typeof readJsonFile> {
  const state = readJsonFile(join(configDir, ".claude.json"));
  return state === "absent" && configDir === join(homeDir, ".claude")
    ? readJsonFile(join(homeDir, ".claude.json"))
    : state;
}

function isRefused(name: string, settings: JsonObject[]): boolean {
  const isNamed = ({ serverName }: JsonObject) => serverName === name;
  const allowLists = settings.flatMap(({ allowedMcpServers }) =>
    Array.isArray(allowedMcpServers) ? [objectsOf(allowedMcpServers)] : [],
  );
  // An entry may also name a command or an address, and those are not read.
  const mayBeAllowed =
    allowLists.length === 0 || allowLists.flat().some((entry) => isNamed(entry) || !entry.serverName);
  return !mayBeAllowed || settings.flatMap(({ deniedMcpServers }) => objectsOf(deniedMcpServers)).some(isNamed);
}

/** The MCP servers of a session started in `projectDir`. Undefined if Claude Code's own list cannot be read. */
export function mcpServers(
  projectDir: string,
  places: Places,
  settings: JsonObject[],
  ofPlugins: string[],
): McpServer[] | undefined {
  const state = readState(places);
  if (state === "unreadable") return undefined;
  const { mcpServers: ofUser, projects } = objectOf(state);
  const roots = [mainCheckout(projectDir) ?? projectDir, projectDir];
  const here = objectOf(firstOf(roots, (dir) => objectOf(projects)[dir.replaceAll("\\", "/")]));
  const inFile = (path: string) => serverNames(objectOf(readJsonFile(path)).mcpServers);
  const managed = readJsonFile(join(places.managedDir, "managed-mcp.json"));
  const byLayer: [SettingsLayer, string[]][] = [
    ["plugin", ofPlugins],
    ["user", serverNames(ofUser)],
    ["project", withParents(projectDir).flatMap((dir) => inFile(join(dir, ".mcp.json")))],
    ["local", serverNames(here.mcpServers)],
    ["managed", serverNames(objectOf(managed).mcpServers)],
  ];
  const declined = [here, ...settings].flatMap((json) => stringsOf(json.disabledMcpjsonServers));
  const isDisabled = (name: string, layer: SettingsLayer) =>
    (managed !== "absent" && layer !== "managed") ||
    (layer === "project" && declined.includes(name)) ||
    stringsOf(here.disabledMcpServers).includes(name) ||
    isRefused(name, settings);
  return byLayer.flatMap(([layer, names]) =>
    [...new Set(names)].map((name) => ({ name, layer, ...(isDisabled(name, layer) && { disabled: true }) })),
  );
}
