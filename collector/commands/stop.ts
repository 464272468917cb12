import { Command } from "commander";

export const stopCommand = new Command("stop")
  .description("stop the local server and the login service, and wait until they have ended")
  .addHelpText("after", "\nExample:\n  hookscope stop")
  .action(async () => (await import("../service/run-stop")).runStop());
