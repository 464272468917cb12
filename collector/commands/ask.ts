import { Command, Option } from "commander";
import { NAMED_RANGES } from "@/lib/display/range";
import { AFTERMATHS, DECIDERS } from "@/lib/model/block";
import { MAX_PAGE_ITEMS } from "@/lib/model/limits";
import { SESSION_SORTS, SESSION_STATUSES } from "@/lib/model/session-status";
import { wholeNumberUpTo } from "./positive-number";
import { repeatable } from "./repeatable";

export const SESSION = "an id or its first characters, `last`, or `current` within Claude Code";

export const reading = (name: string) =>
  new Command(name)
    .option("--everyone", "all sessions that you may see, and not only your own")
    .option("--url <url>", "a team's server (default: the one that this machine sends to)")
    .addOption(new Option("--local", "the local server, even if this machine sends to a team's").conflicts("url"))
    .option("--allow-http", "send the token over plain HTTP beyond this machine");

const printing = (name: string, items: string) =>
  reading(name)
    .option("--limit <count>", `how many ${items} to print`, wholeNumberUpTo(MAX_PAGE_ITEMS), 20)
    .option("--cursor <cursor>", "go on where the page before ended")
    .option("--json", "print the API's answer");

const DAYS = ["today", "yesterday"];

const day = (range: string) =>
  new Option(`--${range}`, `the same as --range ${range}`).conflicts([
    "range",
    ...DAYS.filter((name) => name !== range),
  ]);

/** Commander's `implies` would conflict with the range that it has itself set. */
function dayToRange(command: Command): void {
  for (const range of DAYS) if (command.getOptionValue(range)) command.setOptionValue("range", range);
}

/** Adds the options that choose a period, projects and teams. */
export const narrowing = (command: Command) =>
  command
    .addOption(day("today"))
    .addOption(day("yesterday"))
    .hook("preAction", dayToRange)
    .addOption(new Option("--range <range>", "a period, in place of all time").choices(NAMED_RANGES))
    .option("--from <day>", "the first day, such as 2027-01-02")
    .option("--to <day>", "the last day")
    .option(
      "--project <name>",
      "only this project, by its full or short name; . is this folder's (repeatable)",
      repeatable,
    )
    .option("--team <name>", "only this team; add --everyone for all of its people (repeatable)", repeatable);

const listing = (name: string, items: string) => narrowing(printing(name, items));

const printer = async () => (await import("../ask/print")).print;

export const askCommands = [
  listing("sessions", "sessions")
    .description("list your sessions")
    .addOption(new Option("--sort <order>", "the most first, in place of the latest").choices(SESSION_SORTS))
    .addOption(new Option("--status <status>", "only these").choices(SESSION_STATUSES))
    .option("--file <path>", "only those that changed this file or folder, such as tax.js or src/tax.js")
    .addHelpText("after", "\nExample:\n  hookscope sessions --yesterday --project .")
    .action(async (options) => (await printer())((await import("../ask/sessions")).askSessions, options)),

  listing("blocks", "blocks")
    .description("list what was denied, by what and why")
    .option("--session <session>", SESSION)
    .addOption(new Option("--by <decider>", "who denied it").choices(DECIDERS))
    .addOption(new Option("--aftermath <aftermath>", "what Claude did next").choices(AFTERMATHS))
    .addHelpText("after", "\nExample:\n  hookscope blocks --session last")
    .action(async (options) => (await printer())((await import("../ask/blocks")).askBlocks, options)),

  listing("search", "matches")
    .description("find text in prompts, replies and the input and output of tools")
    .argument("<text...>", "no character is special")
    .option("--session <session>", SESSION)
    .addHelpText("after", '\nExample:\n  hookscope search "git push" --range 7d')
    .action(async (words: string[], options) =>
      (await printer())((await import("../ask/search")).askSearch, { ...options, text: words.join(" ") }),
    ),

  printing("show", "turns")
    .description("say what happened in a session, and where its money went")
    .argument("<session>", SESSION)
    .addHelpText("after", "\nExample:\n  hookscope show last")
    .action(async (session: string, options) =>
      (await printer())((await import("../ask/show")).askShow, { ...options, session }),
    ),

  reading("mcp")
    .description("offer sessions, blocks, search and show to Claude, as a read-only MCP server on stdio")
    .addHelpText("after", "\nExample:\n  claude mcp add --scope user hookscope -- ~/.hookscope/bin/hookscope mcp")
    .action(async (options) => (await import("../ask/mcp/serve")).serveMcp(options)),
];
