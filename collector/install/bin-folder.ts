import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { unlessMissing, writePrivate } from "../files";
import { bundleFile } from "../own-files";
import { binDir, hookscopeHome } from "../paths";
import hookScript from "../shell/hook.sh";
import launcherScript from "../shell/launcher.sh";
import statusLineScript from "../shell/status-line.sh";
import { cmdLauncher } from "./cmd-launcher";
import { shellPath } from "./shell-path";

/** The bundle of `collector/status-line`. The build puts it in, so that the collector stays a single file. */
declare const STATUS_LINE_PROGRAM: string;

export const launcherIn = (dir: string) => join(dir, "hookscope");

/** The installed `hookscope` for the system's own shell. Hooks use the launcher for `sh` everywhere. */
export const commandFile = (platform = process.platform) => launcherIn(binDir()) + (platform === "win32" ? ".cmd" : "");

/** Git on Windows may have checked the scripts out with CRLF, which no shell reads. */
const script = (text: string) => Buffer.from(text.replaceAll("\r\n", "\n"));

/** What a hook needs, in the order in which to write it. */
export function collectorFiles(): Record<string, Buffer> {
  const bundle = unlessMissing(() => readFileSync(bundleFile()));
  if (!bundle) throw new Error(`${bundleFile()} is missing. Run \`npm run build\`.`);
  return { "collector.cjs": bundle, hookscope: script(launcherScript), "hook.sh": script(hookScript) };
}

/** Copies the collector into Hookscope's home, so that it works on when the checkout or npx cache has gone. */
export function copyCollector(): void {
  const installed = `installed_node=${shellPath(process.execPath)}\nexport HOOKSCOPE_HOME=${shellPath(hookscopeHome())}\n`;
  const files = {
    "installed.sh": script(installed),
    ...collectorFiles(),
    ...(process.platform === "win32" && { "hookscope.cmd": Buffer.from(cmdLauncher(process.execPath, homedir())) }),
    "status-line.cjs": Buffer.from(STATUS_LINE_PROGRAM),
    "status-line.sh": script(statusLineScript),
  };
  for (const [name, data] of Object.entries(files)) {
    const file = join(binDir(), name);
    if (!unlessMissing(() => readFileSync(file))?.equals(data)) writePrivate(file, data, { mode: 0o700 });
  }
}
