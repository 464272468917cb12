import { groupBy, sumOf } from "@/lib/common/lists";
import type { SessionDetail } from "@/lib/model/api/sessions";
import type { ToolStats } from "@/lib/model/api/tools";
import { COST_GROUPS } from "@/lib/model/cost";
import type { Span } from "@/lib/model/span";
import type { ToolGroup } from "@/lib/model/tool-group";
import { noTokens, writtenTokens } from "@/lib/model/usage";
import { describeBlock } from "../../support/expect-truth";
import type { Product } from "../../support/product";
import type { SessionTruth, TrueCall, TrueRequest } from "../truth";
import { compareContext } from "./compare-context";
import { compareTimeline, tokensOf } from "./compare-timeline";
import type { Differences } from "./differences";
import { costOf } from "./prices";
import { SKILLS } from "./project";

/** The check of a model's name is in no transcript, nor in the client's own total. Only telemetry has it. */
const knowable = ({ sources }: Differences, truth: SessionTruth): TrueRequest[] =>
  truth.requests.filter(({ purpose }) => sources.telemetry || purpose !== "check");

function compareTotals(differences: Differences, truth: SessionTruth, session: SessionDetail, spans: Span[]) {
  for (const count of ["prompts", "toolCalls", "failedToolCalls", "subagents"] as const) {
    differences.equal(count, session[count], truth[count]);
  }
  const requests = knowable(differences, truth);
  differences.equal("the usage", session.tokens ?? noTokens(), tokensOf(requests));
  differences.usd("the cost", session.costUsd, sumOf(requests, costOf));
  differences.equal("the status", session.status, "ended");
  differences.equal("the parent", session.parent?.id, truth.forkOf);
  const compactions = truth.requests.filter(({ purpose }) => purpose === "compaction");
  differences.equal("compactions", session.compactions, compactions.length);

  const turns = spans.filter(({ kind }) => kind === "prompt");
  differences.equal("the sum of its turns' usage", tokensOf(turns), session.tokens ?? noTokens());
  const turnsUsd = sumOf(turns, (turn) => turn.costUsd);
  differences.usd("the sum of its turns' costs", turnsUsd, session.costUsd ?? 0);
}

const TOOL_KEYS: Record<ToolGroup, (call: TrueCall) => string | undefined> = {
  tool: ({ tool }) => tool,
  server: ({ tool }) => /^mcp__(.+)__/.exec(tool)?.[1],
  skill: ({ tool, detail }) => (tool === "Skill" ? detail : undefined),
  agent: ({ tool, detail }) => (tool === "Agent" ? detail : undefined),
};

async function compareTools(differences: Differences, product: Product, truth: SessionTruth, spans: Span[]) {
  const typedSkills = truth.turns.flatMap(({ text }) => SKILLS.filter((skill) => text?.startsWith(`/${skill}`)));
  for (const [group, keyOf] of Object.entries(TOOL_KEYS)) {
    const rows: ToolStats[] = await product.list(`/api/v1/tools?session=${truth.id}&groupBy=${group}`);
    const here = differences.about(`/tools by ${group}`);
    const keysOf = (status?: string) =>
      truth.calls.flatMap((call) => ((status ?? call.status) === call.status && keyOf(call)) || []);
    const shown = (count: "calls" | "failed" | "blocked") => rows.flatMap((row) => Array(row[count]).fill(row.key));
    here.tally("calls", shown("calls"), [...keysOf(), ...(group === "skill" ? typedSkills : [])]);
    here.tally("failed calls", shown("failed"), keysOf("failed"));
    here.tally("blocked calls", shown("blocked"), keysOf("blocked"));
    for (const { key, totalMs, upperBounds } of rows) {
      const ids = new Set(truth.calls.filter((call) => keyOf(call) === key).map(({ id }) => id));
      const timeOf = (isBound?: true) =>
        sumOf(spans, ({ id, upperBound, runMs }) => (ids.has(id) && upperBound === isBound ? runMs : 0));
      here.equal(`the time of ${key}`, [totalMs ?? 0, upperBounds?.totalMs ?? 0], [timeOf(), timeOf(true)]);
    }
  }
}

async function compareCostPage(differences: Differences, product: Product, truth: SessionTruth) {
  const requests = knowable(differences, truth);
  const rows = await product.list(`/api/v1/cost?session=${truth.id}&groupBy=model`);
  const byModel = groupBy(requests, ({ model }) => model);
  for (const model of new Set([...byModel.keys(), ...rows.map(({ key }) => key)])) {
    const shown = rows.find(({ key }) => key === model)?.costUsd;
    differences.usd(`the cost page's ${model}`, shown, sumOf(byModel.get(model) ?? [], costOf));
  }
  const writes = await product.list(`/api/v1/cache-writes?session=${truth.id}`);
  const written = sumOf(writes, (write) => write.tokens);
  differences.equal("the sum of its cache writes", written, writtenTokens(tokensOf(requests)));
}

/** No hook announces a switch to an import, so one shows only as a response from another model. */
function switchesInResponses({ requests, inheritedModel }: SessionTruth) {
  const responses = requests.filter(({ purpose }) => purpose === "main");
  return responses.flatMap(({ model: to, tokens }, index) => {
    const from = responses[index - 1]?.model ?? inheritedModel ?? to;
    return from === to ? [] : { from, to, outcome: "applied", writtenTokens: writtenTokens(tokens) };
  });
}

async function compareSwitches(differences: Differences, product: Product, truth: SessionTruth) {
  const describe = ({ from, to, outcome, writtenTokens }) => `${from} to ${to}, ${outcome}, writing ${writtenTokens}`;
  const known = differences.sources.hooks ? truth.switches : switchesInResponses(truth);
  const switches = await product.list(`/api/v1/switches?session=${truth.id}`);
  differences.list("switch", switches.map(describe), known.map(describe));
}

/** Compares all that the API says about a session with what happened in it. */
export async function compareSession(differences: Differences, product: Product, truth: SessionTruth) {
  const route = `/api/v1/sessions/${truth.id}`;
  const spans = await product.list(`${route}/timeline?`);
  compareTotals(differences, truth, await product.json(route), spans);
  compareTimeline(differences, truth, spans);
  const blocks = await product.list(`/api/v1/blocks?session=${truth.id}`);
  differences.tally("blocks", blocks.map(describeBlock), truth.blocks.map(describeBlock));
  await compareSwitches(differences, product, truth);
  await compareTools(differences, product, truth, spans);
  await compareCostPage(differences, product, truth);
  await compareContext(differences, product, truth);
}

/** Every grouping of the cost page, and the list of tools, adds up to the sessions of the whole server. */
export async function compareSums(differences: Differences, product: Product) {
  const sessions: SessionDetail[] = await product.list("/api/v1/sessions?");
  const costUsd = sumOf(sessions, (session) => session.costUsd);
  for (const group of COST_GROUPS) {
    const rows = await product.list(`/api/v1/cost?groupBy=${group}`);
    differences.usd(
      `the cost by ${group}`,
      sumOf(rows, (row) => row.costUsd),
      costUsd,
    );
  }
  const tools: ToolStats[] = await product.list("/api/v1/tools?");
  differences.equal(
    "the calls in /tools",
    sumOf(tools, (tool) => tool.calls),
    sumOf(sessions, (session) => session.toolCalls),
  );
}
