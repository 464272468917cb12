#!/usr/bin/env node
import { Command } from "commander";
import { pointToHelp } from "@/collector/commands/point-to-help";
import { description, version } from "@/package.json";
import { COMMANDS } from "./commands";

const program = new Command("hookscope")
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .addHelpText("after", "\nExample:\n  hookscope start");

const named = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
const wanted = named.length > 0 ? named : Object.entries(COMMANDS);

try {
  for (const [, load] of wanted) {
    for (const command of Object.values(await load())) {
      if (!(command instanceof Command) || program.commands.includes(command)) continue;
      program.addCommand(command);
    }
  }
  pointToHelp(program);
  await program.parseAsync();
} catch (error) {
  const isDebugging = process.env.HOOKSCOPE_LOG_LEVEL === "debug";
  console.error(error instanceof Error && !isDebugging ? `hookscope: ${error.message}` : error);
  process.exit(1);
}
