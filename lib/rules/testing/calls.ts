import { analyse } from "../match";

const HOME = "/home/dev";
export const PROJECT = "/home/dev/shop";

const FIELDS = { Bash: "command", PowerShell: "command", WebFetch: "url", Agent: "name", Skill: "name" };

/** From a tool's name, a space and its command, path, address or name. */
export function callOf(text: string) {
  const [tool = "", ...rest] = text.split(" ");
  const target = rest.length > 0 ? { [FIELDS[tool] ?? "path"]: rest.join(" ") } : {};
  return analyse({ tool, target, cwd: PROJECT, projectDir: PROJECT, homeDir: HOME });
}

const PATHS = {
  managed: "/etc/claude-code/managed-settings.json",
  user: `${HOME}/.claude/settings.json`,
  project: `${PROJECT}/.claude/settings.json`,
  local: `${PROJECT}/.claude/settings.local.json`,
  plugin: `${HOME}/plugin/hooks/hooks.json`,
};

export function snapshotOf(layers: Record<string, object>) {
  const empty = { allow: [], ask: [], deny: [], hooks: [] };
  const files = Object.entries(layers).map(([layer, file]) => ({ layer, path: PATHS[layer], ...empty, ...file }));
  return { homeDir: HOME, projectDir: PROJECT, files };
}
