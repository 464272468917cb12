import { existsSync } from "node:fs";
import { version } from "@/package.json";
import { readTeamConnection } from "../destination";
import { isOlder } from "../install/client-version";
import { serverLogFile } from "../paths";
import { managerFor } from "../service/managers";
import { planOf } from "../service/run-service";
import { versionIn } from "../service/server-package";
import { readServiceSettings } from "../service/settings";
import { serviceStatus } from "../service/start-service";
import { type Finding, fail, ok, warn } from "./finding";

const AGAIN = "Run `hookscope service install` again.";

export async function checkService(): Promise<Finding> {
  const settings = readServiceSettings();
  const isTeam = readTeamConnection() !== null;
  if (!settings) {
    const gain = isTeam ? "`hookscope follow`" : "the server, so that no telemetry is lost between runs";
    return ok(`None. At each login, \`hookscope service install\` would start ${gain}.`);
  }
  const status = await serviceStatus();
  if (status?.state === "failed") {
    return fail(`It fails, and keeps trying: ${status.cause.replaceAll("\n", " ")} Its log is ${serverLogFile()}.`);
  }
  const manager = managerFor();
  if (!existsSync(manager.file)) return warn(`${manager.file} is missing, so nothing starts at login. ${AGAIN}`);
  if (!manager.isEnabled()) return warn(`It is not enabled in ${manager.name}, as far as this shell can see. ${AGAIN}`);
  if (!status)
    return warn(`It is stopped until your next login. ${isTeam ? AGAIN : "Run `hookscope start --background`."}`);
  const { packageRoot } = planOf(settings);
  if (isTeam) return ok("It starts at login, and runs `hookscope follow`.");
  if (!packageRoot) return warn(`It has no server to run. ${AGAIN} Use the full package, not the collector alone.`);
  const served = versionIn(packageRoot);
  if (isOlder(served, version)) return warn(`It runs version ${served}, and this is ${version}. ${AGAIN}`);
  if (status.state === "standby") return ok("It starts at login, and takes over when the server that runs now ends.");
  return ok(`It starts at login, and runs the server from ${packageRoot}.`);
}
