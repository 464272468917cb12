import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { attempt, messageOf } from "@/lib/common/errors";
import { readTeamConnection } from "../destination";
import { describeFollowing } from "../follower/describe";
import { copyCollector } from "../install/bin-folder";
import { serverLogFile, serviceDir, serviceLockFile } from "../paths";
import { askToStop, isHomeInUse } from "./control";
import { type Address, readLastStart, requireLastVariables } from "./last-start";
import { type Manager, managerFor } from "./managers";
import { ownPackage, packageToRun, refreshSpare } from "./server-package";
import {
  hasService,
  readServiceSettings,
  type ServiceSettings,
  variablesToKeep,
  writeServiceSettings,
} from "./settings";
import { untilServiceRuns, untilServiceServes } from "./start-service";

export function reachableManager(platform?: NodeJS.Platform): Manager {
  try {
    const manager = managerFor(platform);
    manager.probe();
    return manager;
  } catch (error) {
    const instead = readTeamConnection() ? "hookscope follow" : "hookscope start --background";
    throw new Error(`${messageOf(error)}\nNothing was changed. Run \`${instead}\` when you log in instead.`);
  }
}

/** What is not given stays as the service has it, or else as the server was last started. */
function settingsFor(given: Partial<Address>): ServiceSettings {
  const before = attempt(readServiceSettings);
  const { port, host } = { ...(before ?? readLastStart()), ...given };
  const env = { ...before?.env, ...variablesToKeep() };
  const packageRoot = ownPackage() ?? before?.packageRoot;
  if (readTeamConnection()) {
    if (Object.keys(given).length === 0) return { port, host, env, packageRoot };
    throw new Error("This machine sends to a team, so its service runs no server and takes no --port or --host.");
  }
  if (!packageToRun(packageRoot)) {
    throw new Error(
      "This is the collector alone, which has no server to run. Connect it to a team with `hookscope install --url`, " +
        "or run this command from the full package.",
    );
  }
  requireLastVariables(env);
  return { port, host, env, packageRoot };
}

async function describeStart(standsBy: boolean): Promise<string> {
  await untilServiceRuns();
  if (readTeamConnection()) {
    return `This machine sends to a team, so the service runs \`hookscope follow\`, and no server.\n${describeFollowing()}`;
  }
  if (standsBy) return "A server is running already. The service takes over when that one ends.";
  const url = await untilServiceServes().catch((error) => {
    throw new Error(`${messageOf(error)}\nThe service keeps trying. Install it again to change its port or variables.`);
  });
  return `Hookscope is running at ${url}`;
}

/** Has Hookscope start at login and now, and prints what it did. */
export async function installService(given: Partial<Address> = {}, platform?: NodeJS.Platform): Promise<void> {
  const manager = reachableManager(platform);
  const settings = settingsFor(given);
  const isNew = !hasService();
  await askToStop(serviceLockFile());
  const standsBy = await isHomeInUse();
  try {
    copyCollector();
    writeServiceSettings(settings);
    if (settings.packageRoot && !readTeamConnection()) refreshSpare(settings.packageRoot);
    mkdirSync(dirname(manager.file), { recursive: true });
    // launchd refuses a file that others may write to.
    writeFileSync(manager.file, manager.text, { mode: 0o644 });
    manager.enable();
  } catch (error) {
    if (isNew) await removeService(platform);
    throw error;
  }
  console.log(`Hookscope now starts at login, through ${manager.name} (${manager.file}).`);
  console.log(await describeStart(standsBy));
  console.log(`Its log is ${serverLogFile()}. \`hookscope service uninstall\` removes the service.`);
}

/** For an install that has connected the machine to a team, or disconnected it. The service switches by itself. */
export function describeSwitch(): string | undefined {
  const settings = attempt(readServiceSettings);
  if (!settings) return undefined;
  if (readTeamConnection()) return "The login service now runs `hookscope follow`, and no longer the local server.";
  return packageToRun(settings.packageRoot)
    ? "The login service now runs the local server."
    : "The login service has no server to run. Run `hookscope service install` from the full package.";
}

/** Stops the service and removes its files. False if there was none. */
export async function removeService(platform?: NodeJS.Platform): Promise<boolean> {
  const manager = attempt(() => managerFor(platform));
  if (!existsSync(serviceDir()) && !(manager && existsSync(manager.file))) return false;
  await askToStop(serviceLockFile());
  // Without its file it starts no more, also where the manager is out of reach.
  attempt(() => manager?.disable());
  if (manager) rmSync(manager.file, { force: true });
  rmSync(serviceDir(), { recursive: true, force: true });
  return true;
}

export const SERVICE_REMOVED = "Stopped the login service and removed it.";
