import { readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, join, resolve } from "node:path";
import { attempt } from "@/lib/common/errors";
import { readText } from "../files";
import { isFolder } from "../transcripts/find-transcripts";
import { COWORK_FOLDER } from "./followed-folders";

export interface Host {
  platform: NodeJS.Platform;
  home: string;
  env: Record<string, string | undefined>;
}

const SHELL_FILES = [".profile", ".bashrc", ".bash_profile", ".bash_aliases", ".zshrc", ".zshenv", ".zprofile"];
const FISH_FILE = ".config/fish/config.fish";
const ASSIGNMENT = /CLAUDE_CONFIG_DIR[= ]\\?(?:"([^"\\\n]+)|'([^'\n]+)|([^\s"';]+))/g;

export const thisHost = (): Host => ({ platform: process.platform, home: homedir(), env: process.env });

export const realPathOf = (path: string) => attempt(() => realpathSync.native(path)) ?? path;

const entriesOf = (dir: string, name = /./) =>
  (attempt(() => readdirSync(dir)) ?? []).filter((entry) => name.test(entry)).map((entry) => join(dir, entry));

function desktopFolders({ platform, home, env }: Host): string[] {
  if (platform === "darwin") return [join(home, "Library", "Application Support", "Claude")];
  if (platform !== "win32") return [join(env.XDG_CONFIG_HOME || join(home, ".config"), "Claude")];
  const packages = entriesOf(join(env.LOCALAPPDATA || join(home, "AppData", "Local"), "Packages"), /Claude_/);
  const roaming = [env.APPDATA || join(home, "AppData", "Roaming")];
  return [...roaming, ...packages.map((dir) => join(dir, "LocalCache", "Roaming"))].map((dir) => join(dir, "Claude"));
}

/** People switch profiles with an alias, so the variable is seldom set where Hookscope runs. */
function namedInShellFiles({ home }: Host): string[] {
  const text = [...SHELL_FILES, FISH_FILE].map((name) => attempt(() => readText(join(home, name)))).join("\n");
  return [...text.matchAll(ASSIGNMENT)]
    .map(([, ...values]) => values.join("").replace(/^(~|\$HOME|\$\{HOME\})/, () => home))
    .filter((path) => isAbsolute(path));
}

/** Claude Desktop's Code tab writes to `~/.claude`, which is among these. */
function profiles(host: Host): string[] {
  const { home, env } = host;
  const named = [
    ...entriesOf(home, /^\.claude/),
    ...entriesOf(env.XDG_CONFIG_HOME || join(home, ".config"), /^claude/),
  ];
  const nested = named.filter((dir) => !holdsSessions(dir)).flatMap((dir) => entriesOf(dir));
  return [...named, ...nested, ...namedInShellFiles(host), ...(env.CLAUDE_CONFIG_DIR ? [env.CLAUDE_CONFIG_DIR] : [])];
}

export const holdsSessions = (dir: string) => isFolder(basename(dir) === COWORK_FOLDER ? dir : join(dir, "projects"));

/** The folders on a machine in which Claude Code or Cowork keeps transcripts, each once. */
export function findFolders(host: Host): string[] {
  const found = [...profiles(host), ...desktopFolders(host).map((dir) => join(dir, COWORK_FOLDER))];
  return [...new Map(found.filter(holdsSessions).map((dir) => [realPathOf(dir), resolve(dir)])).values()];
}
