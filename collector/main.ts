import { Command } from "commander";
import { messageOf } from "@/lib/common/errors";
import { version } from "@/package.json";
import { adoptPluginConnection } from "./change-connection";
import { collectorCommands } from "./commands";
import { internalCommands } from "./commands/internal";
import { pointToHelp } from "./commands/point-to-help";
import { serverOnlyCommands } from "./commands/server-only";
import { runningAsSingleFile } from "./own-files";

runningAsSingleFile();

const program = new Command("hookscope")
  .description("Records Claude Code sessions on this machine and sends them to Hookscope.")
  .version(version)
  .enablePositionalOptions()
  .addHelpText("after", "\nExample:\n  hookscope doctor")
  .hook("preAction", adoptPluginConnection);
for (const command of collectorCommands) program.addCommand(command);
for (const command of [...internalCommands, ...serverOnlyCommands]) program.addCommand(command, { hidden: true });
pointToHelp(program);

program.parseAsync().catch((error: unknown) => {
  console.error(`hookscope: ${messageOf(error)}`);
  process.exit(1);
});
