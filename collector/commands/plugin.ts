import { resolve } from "node:path";
import { Command } from "commander";
import type { ConnectionOptions } from "../install/ask-connection";
import { pastedPath } from "../install/shell-path";
import { withConnectionOptions } from "./connection-options";

export const pluginCommand = withConnectionOptions(new Command("plugin"))
  .description("write the collector as a Claude Code plugin, with a marketplace that offers it")
  .argument("<folder>", "where to write it")
  .addHelpText("after", "\nExample:\n  hookscope plugin ~/hookscope-plugin")
  .action(async (folder: string, options: ConnectionOptions) => {
    const { askConnection } = await import("../install/ask-connection");
    const { writePlugin } = await import("../install/write-plugin");
    const connection = await askConnection(options);
    writePlugin(resolve(folder), connection);
    console.log(`Wrote the plugin to ${resolve(folder)}. To use it:`);
    console.log(
      `  claude plugin marketplace add ${pastedPath(resolve(folder))}\n  claude plugin install hookscope@hookscope`,
    );
    if (connection) console.log("Whoever can read the folder can read the token, so use a service token.");
  });
