import { Command } from "commander";
import { expect, test } from "vitest";
import { collectorCommands } from "@/collector/commands";
import { serverOnlyCommands } from "@/collector/commands/server-only";
import { COMMANDS } from "./commands";

const withSubcommands = (command: Command): Command[] => [command, ...command.commands.flatMap(withSubcommands)];

test.each(Object.keys(COMMANDS))("the help of %s, and of each subcommand, has an example", async (name) => {
  const exported = Object.values(await COMMANDS[name]());
  const named = exported.find((command) => command instanceof Command && command.name() === name);
  for (const command of withSubcommands(named)) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Example[^]*\\b${command.name()}\\b`));
  }
});

test("the collector either has a command or knows that it lacks it", () => {
  const known = [...collectorCommands, ...serverOnlyCommands].map((command) => command.name());
  expect(known.sort()).toEqual(Object.keys(COMMANDS).sort());
});
