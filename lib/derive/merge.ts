import { byTime } from "@/lib/common/lists";
import type { Fact, FactOf } from "@/lib/model/fact";
import type { BlockRow } from "@/lib/model/rows";
import type { PriceBook } from "@/lib/pricing";
import { actionBlocksOf } from "./blocks/action-blocks";
import { attemptsOf } from "./blocks/attempts";
import { type HookRun, hookRunsOf } from "./blocks/hook-runs";
import type { Policies } from "./blocks/policy";
import { withQuestions } from "./blocks/questions";
import { refusalsOf } from "./blocks/refusals";
import { toolBlocksOf } from "./blocks/tool-blocks";
import { type Announcement, announcementsOf } from "./cost/announcements";
import { withDeclines } from "./cost/declines";
import { type Response, responsesOf } from "./cost/responses";
import { byKind, type FactsByKind } from "./facts";
import { withoutHttpDuplicates } from "./http-duplicates";
import { withUniqueIds } from "./repeated-ids";
import { type Agent, agentsOf } from "./timeline/agents";
import { callsOf, type ToolCall } from "./timeline/calls";
import { type Compaction, compactionsOf } from "./timeline/compactions";
import { attachTasks } from "./timeline/tasks";
import { type Turns, turnsOf } from "./timeline/turns";
import type { Verdicts } from "./verdicts";

/** What happened in one segment: each thing once, merged from every source that reports it. */
export interface MergedFacts {
  /** Without the rows that are only kept. */
  all: readonly Fact[];
  facts: FactsByKind;
  turns: Turns;
  calls: ToolCall[];
  /** Permission requests whose call no source has shown. */
  strayRequests: FactOf<"permission">[];
  agents: Map<string, Agent>;
  responses: Response[];
  compactions: Compaction[];
  announcements: Announcement[];
  hookRuns: HookRun[];
  toolBlocks: Map<string, BlockRow>;
  /** Every block, in time order. */
  blocks: BlockRow[];
  prices: PriceBook;
  policies: Policies;
  verdicts: Verdicts;
}

export function mergeFacts(
  reported: readonly Fact[],
  prices: PriceBook,
  policies: Policies,
  verdicts: Verdicts,
): MergedFacts {
  const distinct = withUniqueIds(withoutHttpDuplicates(reported));
  const facts = byKind(distinct);
  const all = distinct.filter((fact) => fact.kind !== "row");
  const turns = turnsOf(all);
  const { calls, strayRequests } = callsOf(facts, turns, verdicts);
  attachTasks(calls, all, turns);
  const agents = agentsOf(all, calls, turns);
  const responses = responsesOf(withDeclines(facts.response, facts.event), agents, turns);
  const compactions = compactionsOf(facts);
  const announcements = announcementsOf(facts, prices);
  const hookRuns = hookRunsOf(facts["hook-run"], calls, policies, verdicts);
  const toolBlocks = toolBlocksOf(calls, hookRuns, facts.interrupt, { policies, verdicts });
  const attempts = attemptsOf(all, announcements, compactions);
  const actionBlocks = withQuestions(actionBlocksOf(refusalsOf(facts, hookRuns), attempts, turns, responses), hookRuns);

  const blockBySpan = new Map(actionBlocks.map((block) => [block.spanId, block]));
  for (const { row } of announcements) {
    row.blockedBy = blockBySpan.get(row.id)?.by;
    if (row.blockedBy) row.outcome = "blocked";
  }
  const blocks = [...toolBlocks.values(), ...actionBlocks].sort(byTime);
  const found = { calls, strayRequests, agents, responses, compactions, announcements, hookRuns, toolBlocks, blocks };
  return { all, facts, turns, prices, policies, verdicts, ...found };
}
