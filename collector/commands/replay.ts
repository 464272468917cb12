import { Option } from "commander";
import { narrowing, reading, SESSION } from "./ask";
import { positiveNumber, wholeNumberUpTo } from "./positive-number";

const HELP = `
The hook really runs, on this machine and with all its side effects. It has HOOKSCOPE_REPLAY=1 in its environment.

Example:
  hookscope replay --event PreToolUse --matcher Bash -- ./guard.sh
  hookscope replay --event PreToolUse --matcher Bash --save guard.jsonl -- ./guard.sh
  hookscope replay --check guard.jsonl -- ./guard.sh`;

export const replayCommand = narrowing(reading("replay"))
  .summary("try a hook on recorded inputs, and see what it would change")
  .description("run a hook on your recorded inputs of this project, and judge each run as Claude Code would")
  .argument("<command...>", "the hook's program and arguments")
  .passThroughOptions()
  .addOption(new Option("--all-projects", "every project, and not only this folder's").conflicts("project"))
  .option("--session <session>", SESSION)
  .option("--event <name>", "the hook event, such as PreToolUse")
  .option("--matcher <matcher>", "only the inputs that this matcher fires on, as in settings.json")
  .option("--if <rule>", 'only the calls that fit this "if", such as "Bash(git push *)"')
  .option("--limit <count>", "how many of the newest inputs to take", wholeNumberUpTo(100_000), 500)
  .option("--timeout <seconds>", "end a run after this long", positiveNumber, 10)
  .option("--jobs <count>", "how many runs at once", wholeNumberUpTo(64), 4)
  .option("--move-paths", "in each input, replace the folder of its project with this one")
  .option("--save <file>", "write the inputs and verdicts as a test set")
  .option("--check <file>", "run on a test set, with no server, and exit 1 if a verdict has changed")
  .option("--yes", "do not ask first")
  .option("--json", "print the result as JSON")
  .addHelpText("after", HELP)
  .action(async (argv: string[], options) => {
    const { replay } = await import("../replay");
    process.exitCode = await replay(argv, options);
  });
