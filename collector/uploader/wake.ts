import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { readDestination } from "../destination";
import { copyCollector, launcherIn } from "../install/bin-folder";
import { moveTelemetry } from "../install/edit-settings";
import { binDir, hookscopeHome } from "../paths";
import { spoolStatus } from "../spool/status";

const isCopied = () => existsSync(launcherIn(binDir()));

/** On Windows, a program that a detached shell starts gets a console window, so there Node is started directly. */
const uploaderCommand = (): [program: string, script: string] =>
  process.platform === "win32"
    ? [process.execPath, join(binDir(), "collector.cjs")]
    : ["/bin/sh", launcherIn(binDir())];

/** Starts the installed uploader as a hook would. If one is running, the new one leaves at once. */
export function startUploader(): void {
  if (!isCopied()) return;
  const env = { ...process.env, HOOKSCOPE_HOME: hookscopeHome() };
  const options = { env, cwd: hookscopeHome(), detached: true, stdio: "ignore", windowsHide: true } as const;
  const [program, script] = uploaderCommand();
  // Should this fail, the next hook starts it.
  spawn(program, [script, "uploader"], options)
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
