import { sumOf } from "@/lib/common/lists";
import { counted, digits } from "@/lib/common/wording";
import type { Advice } from "@/lib/model/api/cost";
import type { Filters } from "@/lib/model/api/filters";
import { LEAN_INSTRUCTIONS_TOKENS } from "@/lib/model/context";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import { columnOf } from "@/lib/server/db/schema";
import { advice, type Step } from "../cost/advice-rules";
import { contextIn, sharesIn } from "./buckets";

// Everyone may read advice, so it names projects and servers but no path.

const FIELDS = ["excessTokens", "excessNanos", "rereads", "rereadTokens", "rereadNanos"] as const;
type Sums = Record<(typeof FIELDS)[number], number>;
type ProjectSums = Sums & { project: string | null };
/** `promptNanos` is the cost of the prompts that carried the results. */
type ServerResults = { server: string; tokens: number; nanos: number; promptNanos: number };

const SUMS = computed<Sums>(
  Object.fromEntries(
    FIELDS.map((field) => [field, sql.raw(`coalesce(round(sum(${columnOf(field)} * weight)), 0)`)]),
  ) as Parameters<typeof computed<Sums>>[0],
);

/** Of the prompts that carry a server's results. Against all prompts, other people's work would hide the saving. */
const DOMINANT_SHARE = 0.1;
const PROJECTS_NAMED = 3;

function leanInstructions(projects: ProjectSums[]): Advice[] {
  const long = projects.filter(({ excessNanos }) => excessNanos > 0).sort((a, b) => b.excessNanos - a.excessNanos);
  if (long.length === 0) return [];
  const step = (where: string, some: ProjectSums[]): Step => [
    `Sent beyond ${digits(LEAN_INSTRUCTIONS_TOKENS)} tokens a file, in ${where}`,
    sumOf(some, ({ excessTokens }) => excessTokens),
    sumOf(some, ({ excessNanos }) => excessNanos),
  ];
  const rest = long.slice(PROJECTS_NAMED);
  const text = {
    id: "long-instructions",
    title: "Shorter instruction files",
    reason: "A project's standing instructions to the AI are paid for again with every request.",
    action: "Cut each CLAUDE.md to about 200 lines. Move what only some tasks need into skills or a subfolder's file.",
    assumption: "Every request sends the whole file. It is an upper bound: what is moved is still loaded at times.",
  } as const;
  return [
    advice(text, [
      ...long.slice(0, PROJECTS_NAMED).map((one) => step(one.project ?? "no project", [one])),
      ...(rest.length > 0 ? [step(counted(rest.length, "other project"), rest)] : []),
    ]),
  ];
}

function noRereads(projects: ProjectSums[]): Advice[] {
  const sum = (field: keyof Sums) => sumOf(projects, (project) => project[field]);
  if (sum("rereads") === 0 || sum("rereadNanos") === 0) return [];
  const text = {
    id: "rereads",
    title: "Reading each file once",
    reason: "A file that is read twice is paid for twice, for the rest of the conversation.",
    action: "Tell Claude in CLAUDE.md not to read a file again unless it has changed.",
    assumption: "Only reads whose very text the context still held. The requests that asked for them are not counted.",
  } as const;
  const label = `${counted(sum("rereads"), "file")} read again unchanged, and sent in every later request`;
  return [advice(text, [[label, sum("rereadTokens"), sum("rereadNanos")]])];
}

function smallerResults(costliestFirst: ServerResults[]): Advice[] {
  const dominant = costliestFirst.find(({ nanos, promptNanos }) => nanos > 0 && nanos >= DOMINANT_SHARE * promptNanos);
  if (!dominant) return [];
  const { server, tokens, nanos, promptNanos } = dominant;
  const text = {
    id: "mcp-results",
    title: `Smaller results from the MCP server ${server}`,
    reason: "What a connected service answers is paid for again with every later request of the conversation.",
    action: `Ask ${server} for fewer fields or one page at a time, lower MAX_MCP_OUTPUT_TOKENS, or call it from a subagent.`,
    assumption: `Its results were ${Math.round((100 * nanos) / promptNanos)}% of the cost of the prompts that carried them. This takes half of their text to be needless.`,
  } as const;
  return [
    advice(text, [
      ["Its results, written once and sent in every later request", tokens, nanos],
      ["The same results at half the size", Math.round(tokens / 2), -Math.round(nanos / 2)],
    ]),
  ];
}

/** What a smaller context would have saved. */
export async function getContextAdvice(db: Queryable, filters: Filters): Promise<Advice[]> {
  const results = computed<ServerResults>({
    server: sql`share.key`,
    tokens: sql`round(sum(share."resultTokens" * weight))`,
    nanos: sql`round(sum(share."resultNanos" * weight))`,
    promptNanos: sql`coalesce(round(sum(bucket.prompt_nanos * weight) FILTER (WHERE share."resultNanos" > 0)), 0)`,
  });
  const [projects, servers] = await Promise.all([
    db.query(sql`
      SELECT ${columns("context_buckets bucket", "project")}, ${SUMS} FROM ${contextIn(filters)} bucket GROUP BY 1 ORDER BY 1`),
    db.query(sql`SELECT ${results} FROM ${sharesIn(filters, "mcpServer")} GROUP BY 1 ORDER BY 3 DESC, 1`),
  ]);
  return [...leanInstructions(projects), ...noRereads(projects), ...smallerResults(servers)];
}
