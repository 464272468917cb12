import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { saveConnection } from "../change-connection";
import { localDestination, NO_SERVER } from "../destination";
import { withdrawConsent } from "../follower/choices";
import { binDir, choseLocalFile, claudeConfigDir, claudeSettingsFile, hookscopeHome, policyFile } from "../paths";
import { noteRemovedFrom, noteUninstalled } from "../routing/history";
import { removeService, SERVICE_REMOVED } from "../service/install-service";
import { describeOthersWaiting } from "../spool/status";
import { emptyInbox, whileUploaderPaused } from "../uploader/pause-uploader";
import { SettingsEdit } from "./edit-settings";
import { readInstalls } from "./installs";

function removeOwnFiles(isLauncherInUse: boolean): void {
  // Without their scripts, the hook and status line of a session that is still running record nothing.
  const scripts = ["hook.sh", "status-line.sh"].map((name) => join(binDir(), name));
  for (const path of isLauncherInUse ? scripts : [binDir()]) rmSync(path, { recursive: true, force: true });
  saveConnection(null);
  noteUninstalled();
  for (const file of [policyFile(), choseLocalFile()]) rmSync(file, { force: true });
}

/** Removes what `install` added, and prints what it did. Recorded data stays. */
export async function runUninstall(): Promise<void> {
  const edit = new SettingsEdit(claudeSettingsFile());
  const wasInstalled = edit.file.path in readInstalls();
  edit.setHooks([]);
  edit.setStatusLine(false);
  edit.install.wantsTelemetry = false;
  edit.syncTelemetry(localDestination());
  edit.saveAsUninstalled();
  const { path, hasChanged, json } = edit.file;
  console.log(
    hasChanged || wasInstalled ? `Removed Hookscope from ${path}.` : `Hookscope is not installed in ${path}.`,
  );

  if (wasInstalled) noteRemovedFrom(claudeConfigDir());
  const others = Object.keys(readInstalls()).filter(existsSync);
  withdrawConsent(claudeConfigDir());
  if (others.length > 0) return console.log(`It is still installed in ${others.join(", ")}.`);
  // It runs from the folder that is removed below.
  if (await removeService()) console.log(SERVICE_REMOVED);
  if (!existsSync(binDir())) return;
  // Deleting the launcher would switch off a person's own hook that runs under `hookscope wrap`.
  const isLauncherInUse = json.text.includes("/bin/hookscope");
  await whileUploaderPaused(async (lease) => {
    await emptyInbox(lease);
    removeOwnFiles(isLauncherInUse);
  });
  for (const note of describeOthersWaiting(NO_SERVER)) console.log(note);
  console.log(`Recorded data stays in ${hookscopeHome()} and on any team server.`);
}
