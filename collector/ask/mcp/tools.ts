import { z } from "zod";
import { NAMED_RANGES } from "@/lib/display/range";
import { AFTERMATHS, DECIDERS } from "@/lib/model/block";
import { MAX_FILTER_VALUES } from "@/lib/model/facet";
import { SESSION_SORTS, SESSION_STATUSES } from "@/lib/model/session-status";

const session = z.string().describe('"current" for this conversation, "last", or an id or its first characters.');

const paging = (usual: number, most: number) => ({
  limit: z.number().int().min(1).max(most).default(usual),
  cursor: z.string().optional().describe("From the page before."),
});

const names = z.union([z.string(), z.array(z.string()).min(1).max(MAX_FILTER_VALUES)]).optional();

const filters = {
  range: z.enum(NAMED_RANGES).optional().describe("In the user's time zone. Without a range or days, all time."),
  from: z.string().optional().describe("The first day, as 2027-01-02."),
  to: z.string().optional().describe("The last day."),
  project: names.describe('"." for the present project, a name, or several. Without it, all projects.'),
  team: names.describe("A team's name, or several."),
};

export const INSTRUCTIONS =
  "Hookscope is the record of the user's Claude Code sessions, this one included. Use it to say why a call was denied, " +
  "what was done on some day, or why a session was expensive. Give the user the links in its answers.";

/** Strict, so that an argument such as `person` is refused and not silently dropped. */
export const TOOLS = {
  sessions: {
    title: "List sessions",
    description:
      'Lists Claude Code sessions with their title, project, times and cost. For "what did I do yesterday?", give range "yesterday". For the most expensive, sort by cost. `show` tells more about one.',
    inputSchema: z.strictObject({
      ...filters,
      sort: z.enum(SESSION_SORTS).optional(),
      status: z.enum(SESSION_STATUSES).optional(),
      file: z.string().optional().describe("Only those that changed this file or folder, such as src/tax.js."),
      ...paging(15, 30),
    }),
  },
  blocks: {
    title: "Explain denials",
    description:
      'Lists denied tool calls and other blocked actions, newest first, each with who denied it, the permission rule or hook and its settings file, the reason, and what Claude did next. For "why was that denied?", give session "current".',
    inputSchema: z.strictObject({
      session: session.optional(),
      ...filters,
      by: z.enum(DECIDERS).optional(),
      aftermath: z.enum(AFTERMATHS).optional(),
      ...paging(5, 10),
    }),
  },
  search: {
    title: "Search sessions",
    description:
      "Finds a literal text, in any case, in the prompts, replies, tool input and output, titles and ids of Claude Code sessions, newest first. Use it for a line of output, a commit hash or an address.",
    inputSchema: z.strictObject({ text: z.string(), session: session.optional(), ...filters, ...paging(10, 25) }),
  },
  show: {
    title: "Explain a session",
    description:
      'Tells what happened in one Claude Code session, turn by turn, with its latest denials, the files, commits and pull requests that it made, and where its money went: the reasons, avoidable cache writes, models and costliest turns. For "why was this session expensive?", give session "current". Pages go through the turns.',
    inputSchema: z.strictObject({ session, ...paging(10, 25) }),
  },
};
