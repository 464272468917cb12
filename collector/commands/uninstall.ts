import { Command } from "commander";

export const uninstallCommand = new Command("uninstall")
  .description("remove what install added, and the login service; recorded data stays")
  .addHelpText("after", "\nExample:\n  hookscope flush && hookscope uninstall")
  .action(async () => (await import("../install/run-uninstall")).runUninstall());
