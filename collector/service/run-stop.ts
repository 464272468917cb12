import { readTeamConnection } from "../destination";
import { hookscopeHome, serviceLockFile } from "../paths";
import { askToStop, isHomeInUse, serverLocks } from "./control";
import { hasService } from "./settings";

async function stopServer(): Promise<boolean> {
  for (const lock of serverLocks()) if (await askToStop(lock)) return true;
  if (!(await isHomeInUse())) return false;
  throw new Error(`A restore, or the server of an older Hookscope, is using ${hookscopeHome()}. End it where it runs.`);
}

/** Returns once they have ended, and prints what it did. */
export async function runStop(): Promise<void> {
  // First, or it would take over from the server.
  const stoppedService = await askToStop(serviceLockFile());
  const stoppedServer = await stopServer();
  console.log(
    stoppedService || stoppedServer ? "Hookscope has stopped." : `Hookscope is not running on ${hookscopeHome()}.`,
  );
  if (!hasService()) return;
  const command = readTeamConnection() ? "hookscope service install" : "hookscope start --background";
  console.log(`Its service starts again at your next login, or with \`${command}\`.`);
}
