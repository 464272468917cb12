import { statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { readJson, writeJson } from "../files";
import { claudeSettingsFile, stateDir } from "../paths";
import { findOurHooks } from "./hook-entries";
import { SettingsFile } from "./settings-file";

/** What `install` found in one settings file and added to it, so that `uninstall` can undo just that. */
export interface Install {
  hasCreatedFile: boolean;
  /** Objects and lists that were there, empty, before: `hooks`, `hooks.Stop`, `env`. */
  wereEmpty: string[];
  /** The person chose the plugin's hooks, or no telemetry. */
  usesPlugin?: boolean | undefined;
  wantsTelemetry: boolean;
  addedEnv: Record<string, string>;
  /** The command of the person's own status line, as its JSON was written. */
  ownStatusLine?: string | undefined;
  /** When the hooks were first registered. Installs of 0.2.0 lack it. */
  atMs?: number;
  /** The file's time after Hookscope's own last edit, and when anyone else last changed it before that. */
  ownEdit?: { atMs: number; othersAtMs: number };
}

const installsFile = () => join(stateDir(), "installs.json");

/** By the path of the settings file: one home can serve several values of CLAUDE_CONFIG_DIR. */
export const readInstalls = () => attempt(() => readJson<Record<string, Install>>(installsFile())) ?? {};

export function saveInstall(settingsPath: string, install: Install | undefined): void {
  writeJson(installsFile(), { ...readInstalls(), [settingsPath]: install });
}

/** Where no install says, as with the plugin alone, the collector's own folder is as old as its first use. */
export function installedAtMs(settingsPath = claudeSettingsFile()): number | undefined {
  const born = () => statSync(stateDir(), { throwIfNoEntry: false })?.birthtimeMs || undefined;
  return readInstalls()[settingsPath]?.atMs ?? born();
}

/** This time also moves when an older file is put in its place. */
export const touchedAtMs = (path: string) => attempt(() => statSync(path).ctimeMs);

/** When a settings file was last changed, Hookscope's own edits aside. Undefined if it does not exist. */
export function changedByOthersAtMs(path: string): number | undefined {
  const atMs = touchedAtMs(path);
  const ownEdit = readInstalls()[path]?.ownEdit;
  return ownEdit && ownEdit.atMs === atMs ? ownEdit.othersAtMs : atMs;
}

export function isInstalled(): boolean {
  const path = claudeSettingsFile();
  return readInstalls()[path]?.usesPlugin || (attempt(() => findOurHooks(new SettingsFile(path).json).length) ?? 0) > 0;
}
