import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { attempt } from "@/lib/common/errors";
import type { SettingsLayer } from "@/lib/model/collector-event";
import { claudeConfigDir } from "../paths";

export interface Places {
  homeDir: string;
  configDir: string;
  managedDir: string;
}

const MANAGED_DIRS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

export function defaultPlaces(): Places {
  const homeDir = homedir();
  return {
    homeDir,
    configDir: claudeConfigDir(),
    managedDir: process.env.HOOKSCOPE_MANAGED_DIR || (MANAGED_DIRS[process.platform] ?? "/etc/claude-code"),
  };
}

/** Where Claude Code keeps the managed settings that it fetched from the server. */
export const remoteSettingsFile = ({ configDir }: Places) => join(configDir, "remote-settings.json");

/** Every file that Claude Code would read, from the lowest precedence to the highest. */
export function settingsPaths(projectDir: string, places: Places): { layer: SettingsLayer; path: string }[] {
  const root = mainCheckout(projectDir);
  const localDirs = root && root !== places.homeDir ? [projectDir, root] : [projectDir];
  const byLayer: [SettingsLayer, string[]][] = [
    ["user", [join(places.configDir, "settings.json")]],
    ["project", [join(projectDir, ".claude", "settings.json")]],
    ["local", localDirs.map((dir) => join(dir, ".claude", "settings.local.json"))],
    ["managed", [...managedFiles(places.managedDir), remoteSettingsFile(places)]],
  ];
  const all = byLayer.flatMap(([layer, paths]) => paths.map((path) => ({ layer, path })));
  // In a session started in the home folder, the project's file is the user's.
  return all.filter(({ path }, index) => all.findIndex((other) => other.path === path) === index);
}

function managedFiles(dir: string): string[] {
  const dropIns = join(dir, "managed-settings.d");
  const names = (attempt(() => readdirSync(dropIns)) ?? []).filter((name) => /^[^.].*\.json$/.test(name));
  return [join(dir, "managed-settings.json"), ...names.sort().map((name) => join(dropIns, name))];
}

/** Local settings live at the repository's root, which for a worktree is that of the main checkout. */
export function mainCheckout(dir: string): string | null {
  const git = join(dir, ".git");
  if (!existsSync(git)) return dirname(dir) === dir ? null : mainCheckout(dirname(dir));
  const linked = attempt(() => readFileSync(git, "utf8"))?.match(/^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/);
  return linked?.[1] ? resolve(dir, linked[1]) : dir;
}
