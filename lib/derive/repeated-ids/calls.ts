import { firstOf, groupBy } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import { numberedId } from "@/lib/model/repeated-id";
import { AGENT_TOOLS } from "@/lib/model/tool-names";
import { causeOf, HOOK_LAG_MS, REACH } from "../correlate";
import { areSeveralCalls, eventOf, isStart, isStep, type Step } from "./call-steps";

/** One of the calls that share an id. */
interface Use {
  number: number;
  at: number;
  lastAt: number;
  steps: Step[];
  /** When some source first reported its outcome. */
  endAt?: number;
  /** When its thread went on to the calls of a later response. */
  passedAt?: number;
}

/** Telemetry calls every tool of a person's own MCP servers `mcp_tool`. */
const toolOf = (fact: Fact): string | undefined => ("tool" in fact && fact.tool !== "mcp_tool" ? fact.tool : undefined);

/** Only hooks and transcripts always say which thread they speak of. */
const namesThread = ({ source, agentId }: Fact): boolean =>
  source === "hook" || source === "transcript" || agentId !== undefined;

const inThread = ({ steps }: Use, fact: Fact): boolean =>
  !namesThread(fact) || steps.every((step) => !namesThread(step) || step.agentId === fact.agentId);

function mayBeOf(use: Use, fact: Fact): boolean {
  const tool = toolOf(fact);
  return inThread(use, fact) && (!tool || use.steps.every((step) => (toolOf(step) ?? tool) === tool));
}

const wasDenied = (step: Step): boolean =>
  step.kind === "result" && step.denial?.basis === "field" && !step.denial.late;
/** Parallel calls end in one order in hooks, and are written in another to the transcript. */
const contradicts = (a: Step, b: Step): boolean =>
  a.kind === "result" && b.kind === "result" && a.failed !== undefined && b.failed === !a.failed;

const messageOf = ({ steps }: Use): string | undefined =>
  firstOf(steps, (step) => (step.kind === "call" ? step.messageId : undefined));

/** A row that is written again with a later output count keeps its time and its message. */
const isRewritten = (step: Step, { steps }: Use): boolean =>
  step.kind === "call" &&
  steps.some((other) => other.kind === "call" && other.recordId !== step.recordId && rowOf(other) === rowOf(step));
const rowOf = ({ recordId }: Step): string => recordId.replace(/:\d{1,10}$/, "");

/** Calls of one response start in their order, so a step is of the oldest one that still lacks it. */
function callOf(step: Step, uses: Use[]): Use | undefined {
  const event = eventOf(step);
  const lagMs = step.source === "hook" ? HOOK_LAG_MS : 0;
  const fitting = uses.filter((use) => mayBeOf(use, step));
  const lacking = fitting.filter(
    ({ steps }) =>
      !steps.some(
        (other) => eventOf(other) === event || (step.kind === "result" && step.permitted && wasDenied(other)),
      ),
  );
  if (isStart(step)) {
    return (
      fitting.find((use) => isRewritten(step, use)) ??
      lacking.find((use) => use.endAt === undefined && use.passedAt === undefined) ??
      lacking.findLast((use) => (use.endAt ?? use.lastAt) >= step.at - lagMs)
    );
  }
  const recent = lacking.filter((use) => (use.passedAt ?? Infinity) >= step.at - lagMs);
  const agreeing = recent.filter(({ steps }) => !steps.some((other) => contradicts(other, step)));
  const current = agreeing.length > 0 ? agreeing : recent;
  const isStartedHere = (use: Use) => use.steps.some((other) => other.source === step.source && isStart(other));
  const started = event === "hook batch" ? [] : current.filter(isStartedHere);
  const running = started.filter((use) => use.passedAt === undefined);
  // Hooks alone do not show at once that a call was denied, so an older one may never end.
  const isHooksOnly = running.every(({ steps }) => steps.every(({ source }) => source === "hook"));
  return running.at(isHooksOnly ? -1 : 0) ?? started[0] ?? current[0];
}

/** Whether `step`, which begins another call, shows that the response with `use` is over. */
function isPassedBy(use: Use, step: Step): boolean {
  if (!inThread(use, step) || (!namesThread(step) && use.endAt === undefined)) return false;
  const messageId = messageOf(use);
  if (messageId && step.kind === "call" && step.messageId) return messageId !== step.messageId;
  const batch = use.steps.find((other) => eventOf(other) === "hook batch");
  return batch ? batch.recordId !== step.recordId : step.at - use.lastAt > HOOK_LAG_MS;
}

/** The call that each of the time-ordered facts with one id is about. */
function usesOf(facts: readonly Fact[]): Map<Fact, Use | undefined> {
  const uses: Use[] = [];
  const found = new Map<Fact, Use | undefined>();
  // A call can outlast any number of later ones, as the call of a subagent does.
  let recent: Use[] = [];
  for (const step of facts.filter(isStep)) {
    let use = callOf(step, recent);
    if (!use) {
      for (const earlier of recent) if (isPassedBy(earlier, step)) earlier.passedAt ??= step.at;
      recent = recent.filter(({ passedAt = Infinity }) => passedAt >= step.at - HOOK_LAG_MS);
      if (recent.length >= REACH)
        recent.splice(
          Math.max(
            0,
            recent.findIndex(({ endAt }) => endAt !== undefined),
          ),
          1,
        );
      use = { number: uses.length + 1, at: step.at, lastAt: step.at, steps: [] };
      uses.push(use);
      recent.push(use);
    }
    use.steps.push(step);
    use.lastAt = step.at;
    if (!isStart(step)) use.endAt ??= step.at;
    found.set(step, use);
  }
  const agentCalls = uses.filter(({ steps }) => steps.some(({ tool }) => AGENT_TOOLS.includes(tool ?? "")));
  for (const fact of facts.filter((fact) => !isStep(fact))) {
    const use =
      fact.kind === "agent" ? causeOf(agentCalls, fact.at) : causeOf(uses, fact.at, (use) => mayBeOf(use, fact));
    found.set(fact, use);
  }
  return found;
}

export function withUniqueCallIds(facts: readonly Fact[]): readonly Fact[] {
  const renamed = new Map<Fact, Fact>();
  for (const [id, own] of groupBy(facts, (fact) => ("toolUseId" in fact ? fact.toolUseId : undefined))) {
    if (!areSeveralCalls(own.filter(isStep))) continue;
    for (const [fact, use] of usesOf(own)) {
      if (use && "toolUseId" in fact) renamed.set(fact, { ...fact, toolUseId: numberedId(id, use.number) });
    }
  }
  return renamed.size === 0 ? facts : facts.map((fact) => renamed.get(fact) ?? fact);
}
