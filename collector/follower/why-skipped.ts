import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { attempt } from "@/lib/common/errors";
import { changedByOthersAtMs } from "../install/installs";
import type { Bar, RoutingRule } from "../routing/rule";
import { defaultPlaces, type Places, settingsPaths } from "../snapshot/places";
import { readJsonFile } from "../snapshot/read-json";
import { configDirOf, knownSinceMs } from "./followed-folders";

export type Skip = { cause: Bar | "not-followed" } | { cause: "disabled" | "unreadable" | "changed"; file: string };

/** A session, or a run of it, that has no hook events. */
export interface UnhookedRun {
  transcript: string;
  /** Where and when it began. */
  folder: string | undefined;
  fromMs: number;
  /** Nothing has seen the settings under which it wrote from this time on. */
  unwatchedSinceMs: number;
  visited?: string[];
}

const LARGEST_BROKEN_FILE_BYTES = 1024 * 1024;

export const placesOf = (transcript: string): Places => ({ ...defaultPlaces(), configDir: configDirOf(transcript) });

/** A file that Claude Code drops, or that another overrules, still says what its author wants. */
function objectionIn(file: string): Skip | undefined {
  const json = readJsonFile(file);
  if (json === "absent") return undefined;
  if (json !== "unreadable") return json.disableAllHooks ? { cause: "disabled", file } : undefined;
  const text = attempt(() => {
    const stats = statSync(file);
    return stats.isFile() && stats.size < LARGEST_BROKEN_FILE_BYTES ? readFileSync(file, "utf8") : undefined;
  });
  if (text === undefined) return { cause: "unreadable", file };
  return /disableAllHooks\W+true/.test(text) ? { cause: "disabled", file } : undefined;
}

/** Looks for `disableAllHooks` in every settings layer of these folders. */
export function objectionTo(transcript: string, folders: string[]): Skip | undefined {
  const files = folders.flatMap((dir) => settingsPaths(dir, placesOf(transcript)));
  return [...new Set(files.map(({ path }) => path))].map(objectionIn).find(Boolean);
}

/**
 * No transcript says that hooks were disabled, so a file that has changed since may have said so. Managed settings are
 * left out, because the client writes its copy of them again and again.
 */
export function settingsChangedSince({ transcript, folder, unwatchedSinceMs }: UnhookedRun): string | undefined {
  const places = placesOf(transcript);
  const sinceMs = Math.max(unwatchedSinceMs, attempt(() => statSync(transcript).birthtimeMs) ?? 0);
  const files = settingsPaths(folder ?? places.homeDir, places).filter(({ layer }) => layer !== "managed");
  // A deleted file leaves its mark on its folder. The client's own folder changes all the time.
  const deletedAtMs = (dir: string) => (dir === places.configDir ? 0 : (attempt(() => statSync(dir).mtimeMs) ?? 0));
  return files.find(({ path }) => (changedByOthersAtMs(path) ?? deletedAtMs(dirname(path))) > sinceMs)?.path;
}

/** Why the run is not to be recorded, if it is not. */
export function whySkipped(run: UnhookedRun, rule: RoutingRule): Skip | undefined {
  const { transcript, folder, fromMs, visited = [] } = run;
  const objection = objectionTo(transcript, [folder ?? homedir(), ...visited]);
  if (objection) return objection;
  if (!(fromMs >= knownSinceMs(transcript))) return { cause: "not-followed" };
  const bar = rule.barToFollowing({ periods: [rule.periodAt(fromMs)], folder }, fromMs);
  if (bar) return { cause: bar };
  const file = settingsChangedSince(run);
  return file ? { cause: "changed", file } : undefined;
}

export function describeSkip(skip: Skip): string {
  switch (skip.cause) {
    case "disabled":
      return `${skip.file} set disableAllHooks.`;
    case "unreadable":
      return `${skip.file} could not be read, and may set disableAllHooks.`;
    case "changed":
      return `${skip.file} changed before the session was seen, and may have set disableAllHooks while it ran.`;
    case "not-followed":
      return "its transcript's folder was not followed when it began.";
    case "off":
      return "following was switched off. `hookscope config follow local` or `team` holds for later sessions.";
    case "team":
      return "followed sessions go to a team only if they begin after `hookscope config follow team`.";
    case "excluded":
      return "its folder is excluded.";
    case "no-folder":
      return "its folder does not exist on this machine, so it may stand for one that is excluded.";
  }
}
