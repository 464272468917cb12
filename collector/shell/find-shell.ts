import { existsSync } from "node:fs";
import { win32 } from "node:path";
import { objectOf, textOf } from "@/lib/sources/fields";
import { claudeSettingsFile } from "../paths";
import { readJsonFile } from "../snapshot/read-json";

const GIT_BASH_PATH = "CLAUDE_CODE_GIT_BASH_PATH";
const NO_GIT_BASH = `On Windows, Hookscope's hooks run in Git Bash, which was not found. Install Git for Windows, or set ${GIT_BASH_PATH} to its bash.exe.`;

/** Where Git Bash may be, best first. A `bash` on PATH would not do: it is usually WSL's, which has other files. */
export function gitBashPlaces(env: Record<string, string | undefined>): string[] {
  const programs = [env.ProgramFiles, env["ProgramFiles(x86)"], env.LOCALAPPDATA && `${env.LOCALAPPDATA}\\Programs`];
  const onPath = (env.PATH ?? "").replaceAll('"', "").split(win32.delimiter);
  const gitFolders = [
    ...programs.map((folder) => folder && win32.join(folder, "Git")),
    ...onPath.map((folder) => /^(.+)\\(?:cmd|(?:usr|mingw64|clangarm64)\\bin)\\?$/i.exec(folder)?.[1]),
    env.USERPROFILE && win32.join(env.USERPROFILE, "scoop", "apps", "git", "current"),
  ];
  const places = [env[GIT_BASH_PATH], ...gitFolders.map((folder) => folder && win32.join(folder, "bin", "bash.exe"))];
  return places.filter((place): place is string => Boolean(place));
}

/** The shell in which Claude Code runs hooks and the status line. */
export function findShell(platform = process.platform): string {
  if (platform !== "win32") return "/bin/sh";
  const settingsEnv = objectOf(objectOf(readJsonFile(claudeSettingsFile())).env);
  const places = [textOf(settingsEnv[GIT_BASH_PATH]), ...gitBashPlaces(process.env)];
  const shell = places.find((place) => place && existsSync(place));
  if (!shell) throw new Error(NO_GIT_BASH);
  return shell;
}
