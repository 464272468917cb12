import { Command } from "commander";
import type { Address } from "../service/last-start";
import { hostOption, portOption } from "./address-options";

const EXAMPLES = `
Examples:
  hookscope service install              with the port of the last start, and this shell's HOOKSCOPE_ variables
  hookscope service install --port 8080
  hookscope service uninstall
  hookscope service run                  what the service manager runs, here in the terminal`;

const install = new Command("install")
  .description("start Hookscope now and at each login; on a machine that sends to a team, `hookscope follow`")
  .addOption(portOption().default(undefined))
  .addOption(hostOption().default(undefined))
  .action(async (given: Partial<Address>) => (await import("../service/install-service")).installService(given));

const uninstall = new Command("uninstall")
  .description("stop the service and remove it; data stays")
  .action(async () => {
    const { removeService, SERVICE_REMOVED } = await import("../service/install-service");
    console.log((await removeService()) ? SERVICE_REMOVED : "No login service is installed.");
  });

const run = new Command("run").description("run the installed service until it is stopped").action(async () => {
  process.exit(await (await import("../service/run-service")).runService());
});

export const serviceCommand = new Command("service")
  .description("start Hookscope at login, with systemd's user manager or launchd")
  .addHelpText("after", EXAMPLES);
for (const command of [install, uninstall, run]) serviceCommand.addCommand(command.addHelpText("after", EXAMPLES));
