import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { attempt } from "@/lib/common/errors";
import { readDestination } from "../destination";
import { copyCollector, launcherIn } from "../install/bin-folder";
import { moveTelemetry } from "../install/edit-settings";
import { binDir, hookscopeHome } from "../paths";
import { spoolStatus } from "../spool/status";

const isCopied = () => existsSync(launcherIn(binDir()));

/** Starts the installed uploader as a hook would. If one is running, the new one leaves at once. */
export function startUploader(): void {
  if (!isCopied()) return;
  const env = { ...process.env, HOOKSCOPE_HOME: hookscopeHome() };
  const options = { env, cwd: hookscopeHome(), detached: true, stdio: "ignore", windowsHide: true } as const;
  const shell = process.platform === "win32" ? "sh" : "/bin/sh";
  // Should this fail, the next hook starts it.
  spawn(shell, [launcherIn(binDir()), "uploader"], options)
    .on("error", () => {})
    .unref();
}

/** For the server's start: brings the installed collector up to this version and address, and has it send what waits. */
export function wakeCollector(): void {
  attempt(() => {
    const destination = readDestination();
    const { kind, connection } = destination;
    if (!isCopied() || kind !== "local") return;
    attempt(copyCollector);
    if (connection) for (const line of moveTelemetry(connection.url)) console.log(line);
    if (spoolStatus(destination).backlog > 0) startUploader();
  });
}
