import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { counted } from "@/lib/common/wording";
import type { SettingsFile as SnapshotFile } from "@/lib/model/collector-event";
import { COMMON_EVENTS } from "@/lib/model/hook-event-names";
import { objectOf } from "@/lib/sources/fields";
import { version } from "@/package.json";
import { makePrivateDir, readText } from "../files";
import { launcherIn } from "../install/bin-folder";
import { clientVersion } from "../install/client-version";
import { findOurHooks, recordingEntries, settingsEntries } from "../install/hook-entries";
import { isInstalled } from "../install/installs";
import { SettingsFile } from "../install/settings-file";
import { shellPath } from "../install/shell-path";
import { binDir, claudeSettingsFile, spoolDir } from "../paths";
import { findShell } from "../shell/find-shell";
import { snapshotSettings } from "../snapshot";
import { readJsonFile } from "../snapshot/read-json";
import { type Finding, fail, ok, REINSTALL, warn } from "./finding";
import { describeDropped, isForced, whyHooksAreOff } from "./hooks-off";

const settingsInForce = () => snapshotSettings(process.cwd()).files;

function hasPlugin(): boolean {
  const choices = settingsInForce().flatMap(({ path }) =>
    Object.entries(objectOf(objectOf(readJsonFile(path)).enabledPlugins)),
  );
  return choices.findLast(([name]) => name.startsWith("hookscope@"))?.[1] === true;
}

/** A dropped file that does not hold Hookscope's hook costs no events, but its guards do not run. */
export function checkSettings(): Finding[] {
  const files = settingsInForce();
  const registration = checkRegistration(files);
  const dropped = files.filter((file) => file.rejected).map(describeDropped);
  return [registration, ...dropped.filter((text) => text !== registration.text).map(warn)];
}

function checkRegistration(files: SnapshotFile[]): Finding {
  const { path, json } = new SettingsFile(claudeSettingsFile());
  const found = findOurHooks(json);
  const client = clientVersion();
  const wanted = settingsEntries(client);
  const missing = wanted.filter(
    ({ event, group }) => !found.some((ours) => ours.event === event && ours.hook.command === group.hooks[0].command),
  );
  const whyOff = whyHooksAreOff(files);
  if (whyOff) return fail(whyOff);
  if (isForced(files)) return ok("Managed settings enable the Hookscope plugin.");
  if (missing.length > 0 && hasPlugin()) return ok("The Hookscope plugin is enabled.");
  const unknown = found.find(({ event }) => !wanted.some((entry) => entry.event === event));
  if (unknown) return warn(`Claude Code ${client} may not know the event ${unknown.event}. ${REINSTALL}`);
  if (missing.length === 0) return ok(`${counted(wanted.length, "event")} are registered in ${path}.`);
  if (found.length === 0) return fail(`Hookscope is not installed in ${path}. Run \`hookscope install\`.`);
  const level = missing.every(({ event }) => !COMMON_EVENTS.includes(event)) ? warn : fail;
  return level(`${path} lacks this collector's hook for ${missing.map(({ event }) => event).join(", ")}. ${REINSTALL}`);
}

/** The check of the settings has said so, and the parts that an install brings need not each fail again. */
const awaitsInstall = () => !existsSync(binDir()) && !isInstalled() && !hasPlugin();

/** Runs the installed script on a spool of its own, whose lease keeps it from starting an uploader. */
export function checkHook(): Finding | [] {
  const shell = findShell();
  if (awaitsInstall()) return [];
  if (!existsSync(join(binDir(), "hook.sh"))) {
    return hasPlugin() ? ok("The plugin brings its own hook.") : fail(`There is no hook in ${binDir()}. ${REINSTALL}`);
  }
  makePrivateDir(spoolDir());
  const home = mkdtempSync(join(spoolDir(), "doctor-"));
  try {
    const [inbox, lease] = [join(home, "spool", "inbox"), join(home, "spool", "uploader.lease")];
    makePrivateDir(inbox);
    writeFileSync(lease, "");
    utimesSync(lease, new Date(), new Date(Date.now() + 60_000));
    const [entry] = recordingEntries(["Stop"], shellPath(home), shellPath(binDir()), "settings");
    const { error } = spawnSync(shell, ["-c", `${entry?.group.hooks[0].command}`], { input: "{}", timeout: 10_000 });
    if (error) return fail(`The hook could not be run in ${shell}: ${error.message}`);
    const isSaved = readdirSync(inbox).some((name) => readText(join(inbox, name)) === "{}");
    return isSaved
      ? ok("The hook saves events.")
      : fail(`The hook could not save an event. Free some disk space. ${REINSTALL}`);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

export function checkUploader(): Finding | [] {
  if (awaitsInstall()) return [];
  if (!existsSync(launcherIn(binDir())) && hasPlugin()) return ok("The plugin brings its own uploader.");
  const { status, stdout } = spawnSync(findShell(), ["-c", `${shellPath(launcherIn(binDir()))} --version`], {
    encoding: "utf8",
    timeout: 20_000,
  });
  if (status !== 0) return fail(`The uploader in ${binDir()} does not start, or finds no Node. ${REINSTALL}`);
  const installed = stdout.trim();
  if (installed !== version)
    return warn(`The installed collector is ${installed}, and this one ${version}. ${REINSTALL}`);
  return ok(`The uploader starts (version ${installed}).`);
}
