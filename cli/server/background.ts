import { readTeamConnection } from "@/collector/destination";
import { claudeConfigDir } from "@/collector/paths";
import {
  type Address,
  addressFlags,
  readLastStart,
  requireLastVariables,
  warnOfMissingVariables,
} from "@/collector/service/last-start";
import { runningServerUrl, untilServerAnswers } from "@/collector/service/running-server";
import { spawnLogged } from "@/collector/service/server-log";
import { programIn } from "@/collector/service/server-package";
import { readServiceSettings } from "@/collector/service/settings";
import { startService } from "@/collector/service/start-service";
import { packagePath } from "@/lib/server/package-root";
import { configuredLocation, otherDatabaseThan } from "./location";

/** Starts a server that outlives this process and its terminal, and gives its address once it answers. */
async function startDetached(address: Address): Promise<string> {
  const args = [programIn(packagePath()), "start", ...addressFlags(address), "--detached"];
  // It runs in another folder, from which a relative path would lead elsewhere.
  const profile = process.env.CLAUDE_CONFIG_DIR && { CLAUDE_CONFIG_DIR: claudeConfigDir() };
  const { child, ended } = spawnLogged(args, { ...process.env, ...profile }, { detached: true });
  let failure: string | null = null;
  void ended.then((cause) => {
    failure = cause ?? "It was stopped.";
  });
  return untilServerAnswers(async () => failure).finally(() => child.unref());
}

/** Whether the login service would serve the database that this shell names, if it names one. */
function serviceFits(): boolean {
  const settings = readServiceSettings();
  if (!settings || readTeamConnection()) return false;
  if (process.env.HOOKSCOPE_DATABASE_URL === undefined) return true;
  return configuredLocation().databaseUrl === configuredLocation(settings.env).databaseUrl;
}

/** A server that runs is no answer to a request for another address or database. */
function refuseIfOther(url: string, chosen: Partial<Address>): void {
  const isOther =
    (chosen.port && chosen.port !== Number(new URL(url).port || 80)) ||
    (chosen.host && chosen.host !== readLastStart().host) ||
    (process.env.HOOKSCOPE_DATABASE_URL && otherDatabaseThan(configuredLocation()));
  if (!isOther) return;
  throw new Error(
    `Hookscope is already running at ${url}, on another address or database. Run \`hookscope stop\` first.`,
  );
}

/** `chosen` is the part of `address` that the person typed. */
export async function startInBackground(address: Address, chosen: Partial<Address>) {
  const running = await runningServerUrl();
  if (running) {
    refuseIfOther(running, chosen);
    return { url: running, wasRunning: true };
  }
  const usesService = Object.keys(chosen).length === 0 && serviceFits();
  if (!usesService) warnOfMissingVariables(process.env);
  return { url: await (usesService ? startService() : startDetached(address)), wasRunning: false };
}

/** Starts the server as it last ran, and refuses where this shell would start a different one. */
export async function startAsBefore(): Promise<string> {
  if (serviceFits()) return startService();
  const other = otherDatabaseThan(configuredLocation());
  requireLastVariables(process.env);
  if (!other) return startDetached(readLastStart());
  throw new Error(
    `Hookscope is not running. It last used ${other}, which is not what ` +
      "HOOKSCOPE_DATABASE_URL names here. To change the database, run `hookscope start --background`.",
  );
}
