import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { portOption } from "@/collector/commands/address-options";
import { shellPath } from "@/collector/install/shell-path";
import { bundleFile } from "@/collector/own-files";
import { DEFAULT_PORT } from "@/collector/paths";
import { loadDemo, playLive } from "@/lib/server/demo";
import { isInteractive, openBrowser } from "./server/browser";
import { startServer } from "./server/start-server";
import { stopOnSignal } from "./server/stop-on-signal";

function parseSeed(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Give a whole number of up to nine digits.");
  return Number(text);
}

/** The data is dated back from now, so each run makes its own and removes it. */
function createScratchHome(): string {
  const home = mkdtempSync(path.join(tmpdir(), "hookscope-demo-"));
  process.once("exit", () => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
  return home;
}

/** A real server's database, address and sign-in provider are not the demo's. */
function leaveRealSettings(): void {
  for (const name of Object.keys(process.env)) {
    if (/^HOOKSCOPE_(?!DEV$|LOG_LEVEL$)/.test(name)) delete process.env[name];
  }
  process.env.HOOKSCOPE_DEMO = "1";
}

/** By this program's path: a clone has no `hookscope` command, and an installed collector keeps to its own home. */
const replayCommand = (home: string): string =>
  `HOOKSCOPE_HOME=${shellPath(home)} node ${shellPath(bundleFile())} replay --all-projects --event PreToolUse --matcher Bash --`;

export const demoCommand = new Command("demo")
  .description("run the dashboard on a generated month of a fictional team, apart from your own data")
  .addOption(portOption(DEFAULT_PORT + 1))
  .option("--seed <number>", "generate a different month", parseSeed, 1)
  .option("--no-open", "do not open the browser")
  .addHelpText("after", "\nExample:\n  hookscope demo --seed 7")
  .action(async ({ port, seed, open }: { port: number; seed: number; open: boolean }) => {
    leaveRealSettings();
    const home = createScratchHome();
    const stopping = new AbortController();
    const starting = startServer({ home, port });
    stopOnSignal(async () => {
      stopping.abort();
      await (await starting).stop();
    });

    console.log("Generating a month of demo data…");
    const server = await starting;
    try {
      const sender = await loadDemo(server, { seed, nowMs: Date.now() });
      const link = await server.signInUrl();
      console.log(`The demo is running at ${server.url}\nSign in, once: ${link}`);
      console.log(`Its data is in ${home}, and is removed when you stop it.`);
      console.log(`To try a hook on it, put the hook's command after this:\n  ${replayCommand(home)}`);
      if (open && isInteractive()) await openBrowser(link);
      await playLive(sender, seed, stopping.signal);
    } catch (error) {
      if (stopping.signal.aborted) return;
      await server.stop();
      throw error;
    }
  });
