import { Command, Option } from "commander";
import type { InstallOptions } from "../install/run-install";
import { withConnectionOptions } from "./connection-options";

export const installCommand = withConnectionOptions(new Command("install"))
  .description("register the collector in your Claude Code settings, keeping the server that it has")
  .addOption(new Option("--local", "send to the local server again, in place of a team's").conflicts(["url", "token"]))
  .option("--guard", "also show the cost of a model switch or a cold resume before it is paid")
  .option("--no-guard", "remove the guard")
  .option("--statusline", "add cost, cache and plan limits to your status line, and record the limits")
  .option("--no-statusline", "take them out again, leaving your own status line")
  .option("--telemetry", "set up Claude Code's OpenTelemetry export, if you have none (the default)")
  .option("--no-telemetry", "leave the export off")
  .option("--plugin", "register no recording hooks, because the Hookscope plugin has them")
  .addHelpText(
    "after",
    "\nExamples:\n  hookscope install\n  hookscope install --url https://hookscope.example.com --token -\n  hookscope install --local",
  )
  .action(async (options: InstallOptions) => (await import("../install/run-install")).runInstall(options));
