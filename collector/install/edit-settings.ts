import { lstatSync, rmSync } from "node:fs";
import { messageOf } from "@/lib/common/errors";
import { objectOf } from "@/lib/sources/fields";
import type { Destination } from "../destination";
import { type Entry, setOurHooks } from "./hook-entries";
import { changedByOthersAtMs, type Install, readInstalls, saveInstall, touchedAtMs } from "./installs";
import type { JsonPath } from "./json-text";
import { SettingsFile } from "./settings-file";
import { addStatusLine, hasOurStatusLine, removeStatusLine } from "./status-line";
import { assumedEnv, ENDPOINT, logsEndpoint, removeTelemetry, setTelemetry } from "./telemetry";

/** Hookscope's part of one settings file. Nothing is written before `save`. */
export class SettingsEdit {
  readonly file: SettingsFile;
  readonly install: Install;

  constructor(path: string) {
    this.file = new SettingsFile(path);
    const { json } = this.file;
    const containers = [
      ["env"],
      ["hooks"],
      ...Object.keys(objectOf(json.get(["hooks"]))).map((event) => ["hooks", event]),
    ];
    this.install = readInstalls()[path] ?? {
      hasCreatedFile: !this.file.exists,
      wereEmpty: containers.filter((container) => json.isEmpty(container)).map((container) => container.join(".")),
      wantsTelemetry: true,
      atMs: Date.now(),
      addedEnv: assumedEnv(json),
    };
  }

  private removeIfEmptied(path: JsonPath): void {
    if (this.file.json.isEmpty(path) && !this.install.wereEmpty.includes(path.join("."))) this.file.json.remove(path);
  }

  setHooks(wanted: Entry[]): void {
    const thinned = setOurHooks(this.file.json, wanted);
    for (const event of thinned) this.removeIfEmptied(["hooks", event]);
    if (thinned.length > 0) this.removeIfEmptied(["hooks"]);
  }

  /** With no choice, the status line stays as it is, and Hookscope's is brought up to date if it is there. */
  setStatusLine(isWanted = hasOurStatusLine(this.file.json)): void {
    (isWanted ? addStatusLine : removeStatusLine)(this.file.json, this.install);
  }

  /** Returns why telemetry is off, or null if it is on. */
  syncTelemetry(destination: Destination): string | null {
    const { json } = this.file;
    const ours = this.install.addedEnv;
    if (!this.install.wantsTelemetry) removeTelemetry(json, ours);
    const { addedEnv, obstacle } = this.install.wantsTelemetry
      ? setTelemetry(json, ours, destination)
      : { addedEnv: {}, obstacle: "you chose --no-telemetry" };
    this.install.addedEnv = addedEnv;
    if (Object.keys(ours).length > 0) this.removeIfEmptied(["env"]);
    return obstacle;
  }

  /** Returns the path of the backup, if one was made. */
  save(): string | null {
    const othersAtMs = changedByOthersAtMs(this.file.path) ?? 0;
    const backup = this.file.save();
    this.install.ownEdit = { atMs: touchedAtMs(this.file.path) ?? 0, othersAtMs };
    saveInstall(this.file.path, this.install);
    return backup;
  }

  /** Saves, forgets the install, and deletes a file that held nothing but Hookscope's part. */
  saveAsUninstalled(): void {
    const { path, json } = this.file;
    this.file.save();
    const isPlainFile = lstatSync(path, { throwIfNoEntry: false })?.isFile();
    if (this.install.hasCreatedFile && isPlainFile && json.isEmpty([])) rmSync(path);
    if (path in readInstalls()) saveInstall(path, undefined);
  }
}

/** After a change of privacy or destination, which holds for every settings file that this home serves. */
export function syncAllTelemetry(destination: Destination): string[] {
  return Object.keys(readInstalls()).flatMap((path) => {
    const edit = new SettingsEdit(path);
    if (!edit.file.exists) return [];
    const obstacle = edit.syncTelemetry(destination);
    if (!edit.file.hasChanged) return [];
    edit.save();
    return `Telemetry is now ${obstacle ? `off in ${path}: ${obstacle}` : `on in ${path}`}. Restart running Claude Code sessions.`;
  });
}

function moveEndpoint(path: string, before: string, endpoint: string): boolean {
  const edit = new SettingsEdit(path);
  if (edit.file.json.get(["env", ENDPOINT]) !== before) return false;
  edit.file.json.replace(["env", ENDPOINT], endpoint);
  edit.install.addedEnv[ENDPOINT] = endpoint;
  edit.save();
  return true;
}

/**
 * Points the exports that an install set up at the local server's address. It turns none on or off, since the
 * server's environment says nothing about Claude Code's. Returns a line for each file that changed or could not.
 */
export function moveTelemetry(url: string): string[] {
  const endpoint = logsEndpoint(url);
  return Object.entries(readInstalls()).flatMap(([path, { addedEnv }]) => {
    const before = addedEnv[ENDPOINT];
    if (before === undefined || before === endpoint) return [];
    try {
      const hasMoved = moveEndpoint(path, before, endpoint);
      return hasMoved ? `Telemetry in ${path} now goes to ${url}. Restart running Claude Code sessions.` : [];
    } catch (error) {
      return `Telemetry still goes to ${before}. ${messageOf(error)}`;
    }
  });
}
