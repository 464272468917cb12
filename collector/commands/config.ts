import { resolve } from "node:path";
import { Argument, Command } from "commander";
import type { Config } from "../config";
import type { FollowLevel } from "../follower/describe";
import { positiveNumber } from "./positive-number";
import { readTokenCommand } from "./read-token";

const change = async (edit: (config: Config) => Partial<Config>) =>
  (await import("../change-config")).changeConfig(edit);

async function changeFollowing(edit: (choices: typeof import("../follower/choices")) => void): Promise<void> {
  edit(await import("../follower/choices"));
  (await import("../change-config")).printFollowing();
}

function toggled(items: string[], item: string, isRemoval?: boolean): string[] {
  if (isRemoval && !items.includes(item)) throw new Error(`${item} is not in the list. \`hookscope config\` shows it.`);
  return isRemoval ? items.filter((other) => other !== item) : [...new Set([...items, item])];
}

export const configCommand = new Command("config")
  .description("show or change what leaves this machine")
  .addHelpText(
    "after",
    "\nExamples:\n  hookscope config exclude ~/clients/acme\n  hookscope config redact 'ACME-[0-9]{8}'\n  hookscope config capture metadata",
  )
  .action(async () => (await import("../change-config")).printConfig())
  .addCommand(readTokenCommand);

configCommand
  .command("capture")
  .description("send full records, or only metadata: no prompt, command or output")
  .addArgument(new Argument("<level>").choices(["full", "metadata"]))
  .addHelpText("after", "\nExample:\n  hookscope config capture metadata")
  .action((capture: Config["capture"]) => change(() => ({ capture })));

configCommand
  .command("exclude <folder>")
  .description("send nothing from sessions in this folder or below it")
  .option("--remove", "record the folder again")
  .addHelpText("after", "\nExample:\n  hookscope config exclude ~/clients/acme")
  .action((folder: string, { remove }: { remove?: boolean }) =>
    change(({ exclude }) => ({ exclude: toggled(exclude, resolve(folder), remove) })),
  );

configCommand
  .command("redact <pattern>")
  .description("also mask what this regular expression matches")
  .option("--remove", "drop the pattern")
  .addHelpText("after", "\nExample:\n  hookscope config redact 'ACME-[0-9]{8}'")
  .action((pattern: string, { remove }: { remove?: boolean }) =>
    change(({ patterns }) => ({ patterns: toggled(patterns, pattern, remove) })),
  );

configCommand
  .command("follow")
  .description("where sessions that run no hook may go from now on: nowhere, the local server, or also your team's")
  .addArgument(new Argument("<level>").choices(["off", "local", "team"]))
  .addHelpText("after", "\nExample:\n  hookscope config follow team")
  .action((level: FollowLevel) => changeFollowing(({ setFollowLevel }) => setFollowLevel(level)));

configCommand
  .command("follow-folder <folder>")
  .description("also follow new sessions in another CLAUDE_CONFIG_DIR, or in Cowork's folder")
  .option("--remove", "stop following the folder")
  .addHelpText("after", "\nExample:\n  hookscope config follow-folder ~/.claude-work")
  .action((folder: string, { remove }: { remove?: boolean }) =>
    changeFollowing(({ addFolder, removeFolder }) => (remove ? removeFolder : addFolder)(resolve(folder))),
  );

configCommand
  .command("spool-limit")
  .description("the most that may wait for the server")
  .argument("<mib>", "in MiB", positiveNumber)
  .addHelpText("after", "\nExample:\n  hookscope config spool-limit 1024")
  .action((spoolLimitMib: number) => change(() => ({ spoolLimitMib })));
