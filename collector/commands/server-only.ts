import { Command } from "commander";

/** In the full package but not in the single file. Left unknown, `report` would be answered with "Did you mean import?". */
export const serverOnlyCommands = [
  "start",
  "open",
  "demo",
  "report",
  "sql",
  "token",
  "backup",
  "restore",
  "distribute",
].map((name) =>
  new Command(name)
    .helpOption(false)
    .allowUnknownOption()
    .allowExcessArguments()
    .action(() => {
      throw new Error(
        `This is only the collector, which has no \`${name}\`. Run it from a clone or a full install of Hookscope.`,
      );
    }),
);
