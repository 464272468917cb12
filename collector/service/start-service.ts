import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { copyCollector, launcherIn } from "../install/bin-folder";
import { binDir, hookscopeHome, serviceLockFile } from "../paths";
import { askStatus, askToStop } from "./control";
import { managerFor } from "./managers";
import { planOf, type ServiceStatus } from "./run-service";
import { didNotStart, untilServerAnswers } from "./running-server";
import { readServiceSettings } from "./settings";

/** Longer than the pause that launchd keeps between two starts. */
const APPEAR_WITHIN_MS = 20_000;

export const serviceStatus = () => askStatus<ServiceStatus>(serviceLockFile());

export async function untilServiceRuns(): Promise<ServiceStatus> {
  for (const deadline = performance.now() + APPEAR_WITHIN_MS; performance.now() < deadline; await sleep(100)) {
    const status = await serviceStatus();
    if (status) return status;
  }
  throw didNotStart(`The service manager did not run it. To see why, run \`${launcherIn(binDir())} service run\`.`);
}

export const untilServiceServes = () =>
  untilServerAnswers(async () => {
    const status = await serviceStatus();
    if (status?.state === "failed") return status.cause;
    // For a few seconds after `install --local` it still follows, so its plan counts.
    const settings = readServiceSettings();
    return status && settings && planOf(settings).role === "server" ? null : "The service runs no server.";
  });

/** Starts the installed service, and gives its server's address. */
export async function startService(): Promise<string> {
  // One that pauses after a failure should try again now.
  if ((await serviceStatus())?.state === "failed") await askToStop(serviceLockFile());
  copyCollector();
  try {
    managerFor().start();
  } catch {
    // A shell under `su` or SSH may not reach the manager. The service's own settings still hold.
    const options = { cwd: hookscopeHome(), detached: true, stdio: "ignore" } as const;
    spawn("/bin/sh", [launcherIn(binDir()), "service", "run"], options).unref();
  }
  await untilServiceRuns();
  return untilServiceServes();
}
