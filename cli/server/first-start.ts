import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { confirm, isCancel } from "@clack/prompts";
import { isInstalled } from "@/collector/install/installs";
import { runInstall } from "@/collector/install/run-install";
import { claudeProjectsDir, claudeSettingsFile, connectionFile, hookscopeHome } from "@/collector/paths";
import { installService, reachableManager } from "@/collector/service/install-service";
import { hasService } from "@/collector/service/settings";
import { attempt, messageOf } from "@/lib/common/errors";
import { packagePath } from "@/lib/server/package-root";

const answeredFile = () => path.join(hookscopeHome(), "offered-to-connect");
const serviceAnsweredFile = () => path.join(hookscopeHome(), "offered-service");

/** A prompt swallows Ctrl-C, which must still stop the server. */
async function ask(message: string): Promise<boolean> {
  const answer = await confirm({ message });
  if (!isCancel(answer)) return answer;
  if (!process.emit("SIGINT", "SIGINT")) process.exit(130);
  return new Promise(() => {});
}

/** Asks once per home. Gives whether Claude Code has just been connected. */
export async function offerToConnect(): Promise<boolean> {
  // A machine that sends to a team server keeps doing so.
  if (existsSync(answeredFile()) || existsSync(connectionFile()) || isInstalled()) return false;

  const wantsHooks = await ask(`Record Claude Code sessions? This adds hooks to ${claudeSettingsFile()}.`);
  writeFileSync(answeredFile(), "");
  if (!wantsHooks) {
    console.log("Nothing was changed. Run `hookscope install` when you want to connect.");
    return false;
  }
  try {
    await runInstall({});
  } catch (error) {
    console.error(`Claude Code is not connected: ${messageOf(error)}\nRun \`hookscope install\` to try again.`);
    return false;
  }
  return true;
}

export const offerToImport = async (): Promise<boolean> =>
  existsSync(claudeProjectsDir()) && ask(`Import your past sessions from ${claudeProjectsDir()} too?`);

/** Asks once per home, and only where a service could run this server. */
export async function offerService(): Promise<void> {
  if (existsSync(serviceAnsweredFile()) || hasService() || existsSync(connectionFile())) return;
  if (process.env.HOOKSCOPE_DEV || !attempt(reachableManager)) return;
  const wantsService = await ask("Keep Hookscope running, and start it when you log in?");
  writeFileSync(serviceAnsweredFile(), "");
  if (!wantsService) return console.log("Run `hookscope service install` if you want that later.");
  await installService().catch((error) => console.error(`The service is not installed: ${messageOf(error)}`));
}

/** In a process of its own, so that the dashboard stays quick meanwhile. It prints its own progress and result. */
export async function importHistory(): Promise<void> {
  await once(spawn(process.execPath, [packagePath("dist", "hookscope.js"), "import"], { stdio: "inherit" }), "exit");
}
