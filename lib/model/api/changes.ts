import { z } from "zod";
import { COMMIT_ACTIONS, PULL_REQUEST_ACTIONS } from "../changes";
import { diffLineSchema } from "../detail";
import { filterValueSchema } from "./filters";
import { pageQuerySchema } from "./page";

const text = z.string().nullable();
const lines = z.number().nullable().describe("Null where an edit's patch is not on record.");
const at = z.iso.datetime();

const fileSchema = z.object({
  path: text.describe(
    "From the session's folder, or absolute outside it. Null gathers the edits whose paths have expired or were not kept.",
  ),
  added: lines,
  removed: lines,
  net: z
    .boolean()
    .describe(
      "The counts compare the file before its first edit and after its last, as git does. Otherwise the patches do not fit together, and the counts are their sums.",
    ),
  created: z.boolean(),
  edits: z.number(),
  alsoWithoutDiff: z.boolean().describe("One of `possibleChanges` names it too, which the counts leave out."),
});
export type ChangedFile = z.infer<typeof fileSchema>;

const commitSchema = z.object({
  sha: text.describe("As short as git printed it."),
  action: z.enum(COMMIT_ACTIONS),
  branch: text,
  subject: text,
  replaced: z.boolean().describe("The session amended it later."),
  at,
  spanId: text,
});
export type SessionCommit = z.infer<typeof commitSchema>;

const pullRequestSchema = z.object({
  number: z.number().nullable(),
  url: text,
  actions: z.array(z.enum(PULL_REQUEST_ACTIONS)).describe("What the session did to it, in order."),
  at,
  spanId: text,
});
export type SessionPullRequest = z.infer<typeof pullRequestSchema>;

const possibleChangeSchema = z.object({
  spanId: z.string(),
  at,
  tool: z.string(),
  summary: text,
  paths: z.array(z.string()).describe("The files, folders and patterns that it writes or deletes."),
  unnamed: z.boolean().describe("It can change files that it does not name, as a script, a formatter or a merge does."),
});
export type PossibleChange = z.infer<typeof possibleChangeSchema>;

export const changesSchema = z.object({
  files: z.array(fileSchema).describe("What the editing tools changed, subagents included, in order of first edit."),
  commits: z.array(commitSchema),
  otherCommits: z.array(commitSchema).describe("Those that were amended away, and quiet ones, which printed no hash."),
  pullRequests: z.array(pullRequestSchema),
  possibleChanges: z.array(possibleChangeSchema).describe("Calls that may have changed files and have no diff."),
  unappliedEdits: z.number().describe("Edits that were denied, failed or were held back, and are in no count."),
  unreadCommands: z
    .number()
    .describe("Commands whose text is not on record, so that nothing is known of their effect."),
});
export type Changes = z.infer<typeof changesSchema>;

export const editsQuerySchema = pageQuerySchema.extend({
  path: filterValueSchema.optional().describe("The `path` of one of the session's changed files."),
});
export type EditsQuery = z.infer<typeof editsQuerySchema>;

export const editSchema = z.object({
  spanId: z.string(),
  at,
  tool: z.string(),
  subagent: text.describe("The type of the subagent that made it."),
  path: text,
  created: z.boolean(),
  added: lines,
  removed: lines,
  lines: z.array(diffLineSchema).describe("The patch. Without counts, it is cut or is only what the call asked for."),
});
export type Edit = z.infer<typeof editSchema>;
