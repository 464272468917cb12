import { Command } from "commander";

export const readTokenCommand = new Command("read-token")
  .description("save a token for reading from a team's server; it is asked for, or read from stdin")
  .option("--url <url>", "its server (default: the one that this machine sends to)")
  .option("--allow-http", "send the token over plain HTTP beyond this machine")
  .option("--remove", "forget the saved token")
  .addHelpText("after", "\nExample:\n  hookscope config read-token")
  .action(async (options) => (await import("../ask/change-read-token")).changeReadToken(options));
