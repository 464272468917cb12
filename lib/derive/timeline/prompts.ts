import { byTime, countUntil, firstOf, groupBy, type Some } from "@/lib/common/lists";
import type { Fact, FactOf, FactText, PromptType } from "@/lib/model/fact";
import { correlate, HOOK_LAG_MS } from "../correlate";

type PromptFact = FactOf<"prompt">;

/** One thing that arrived in the user's turn, however many sources report it. */
export interface Prompt {
  at: number;
  type: PromptType;
  promptId?: string;
  text?: FactText;
  /** `absorbed` by the running turn, or `held` in the client's queue until that turn had ended. */
  queued?: "absorbed" | "held";
  facts: Some<PromptFact>;
}

const SAME_PROMPT_MS = 5000;
/** A prompt typed while Claude works is written to the transcript only when its turn comes. */
const QUEUED_PROMPT_MS = 10 * 60_000;

/** A slash command can share its id with the prompt that follows it. */
const isCommand = ({ type }: PromptFact): boolean => type === "command";

export const hasHook = ({ facts }: Prompt): boolean => facts.some((fact) => fact.source === "hook");

/** Something that the main thread does between a prompt and the end of its turn. */
export function isStep(fact: Fact): boolean {
  if (fact.agentId) return false;
  if (fact.kind === "response") return !fact.purpose;
  return fact.kind === "call" || fact.kind === "result" || fact.kind === "stop" || fact.kind === "interrupt";
}

/** Whether a turn was still going at the time of a report under its id. One can type while its Stop hooks run. */
function wasRunning(report: PromptFact, stops: FactOf<"stop">[]): boolean {
  const before = countUntil(stops, report.at);
  const next = stops[before];
  return before === 0 || (next ? Boolean(next.afterBlock) : report.type === "prompt");
}

/** A transcript marks what arrives mid-turn. Hooks and telemetry only give it the id of the running turn. */
function midTurnReports(facts: readonly Fact[]): Set<PromptFact> {
  const stops = groupBy(
    facts.filter((fact) => fact.kind === "stop"),
    (stop) => (stop.agentId ? undefined : stop.promptId),
  );
  const midTurn = new Set<PromptFact>();
  const openers = new Map<string, PromptFact>();
  const workingSince = new Map<string, number>();
  for (const fact of facts) {
    const { promptId, source, at } = fact;
    if (fact.kind === "prompt" && fact.midTurn) midTurn.add(fact);
    if (!promptId || source === "transcript") continue;
    if (!workingSince.has(promptId) && (isStep(fact) || fact.kind === "skill")) workingSince.set(promptId, at);
    if (fact.kind !== "prompt") continue;
    const opener = openers.get(`${source} ${promptId}`);
    const workedMs = at - (workingSince.get(promptId) ?? Infinity);
    const begun = opener ? !isCommand(opener) || workedMs >= 0 : workedMs > HOOK_LAG_MS;
    if (begun && !isCommand(fact) && wasRunning(fact, stops.get(promptId) ?? [])) midTurn.add(fact);
    else openers.set(`${source} ${promptId}`, fact);
  }
  return midTurn;
}

function samePrompt(group: Some<PromptFact>, report: PromptFact, midTurn: Set<PromptFact>, stops: Fact[]): boolean {
  const [first] = group;
  if (first.byHost || report.byHost) return false;
  if (isCommand(first) !== isCommand(report) || group.some((other) => other.source === report.source)) return false;
  const promptId = firstOf(group, (other) => other.promptId);
  if (promptId && report.promptId && promptId !== report.promptId) return false;
  const digest = firstOf(group, (other) => other.digest);
  const hasTexts = digest !== undefined && report.digest !== undefined;
  const gapMs = report.at - first.at;
  const groupIsMidTurn = group.some((other) => midTurn.has(other));
  if (groupIsMidTurn !== midTurn.has(report)) return hasTexts && digest === report.digest && gapMs <= QUEUED_PROMPT_MS;
  if (!groupIsMidTurn) {
    const sameText = hasTexts && digest === report.digest;
    return Boolean(promptId && report.promptId) || gapMs <= (sameText ? QUEUED_PROMPT_MS : SAME_PROMPT_MS);
  }
  // Mid-turn, telemetry reports only what a person typed.
  const type = report.type ?? "prompt";
  if (type !== (firstOf(group, (other) => other.type) ?? "prompt")) return false;
  // The same words may be typed again in a later turn. Only telemetry, which waits for their delivery, lags past a stop.
  const stoppedSince = countUntil(stops, report.at - HOOK_LAG_MS) > countUntil(stops, first.at);
  if (type === "prompt" && report.source !== "otlp" && stoppedSince) return false;
  return !hasTexts || digest === report.digest || (type === "prompt" && gapMs <= HOOK_LAG_MS);
}

/** Whether `report` has a match, by its id or its text, in the source of `other`, which then only happens to be near it. */
function ownMatchesAmong(reports: PromptFact[], midTurn: Set<PromptFact>) {
  const idIn = (source: string, fact: PromptFact) => `${source} ${isCommand(fact)} ${fact.promptId}`;
  const openers = new Map(reports.filter((fact) => !midTurn.has(fact)).map((fact) => [idIn(fact.source, fact), fact]));
  const texts = new Set(reports.map(({ source, digest }) => `${source} ${digest}`));
  const byId = (report: PromptFact, other: PromptFact) => {
    const own = report.promptId && !other.promptId && !midTurn.has(report) && openers.get(idIn(other.source, report));
    // What is typed early in a held message's turn is the first hook under that turn's id.
    return own ? own.digest === report.digest || other.digest !== report.digest : false;
  };
  const byText = ({ digest }: PromptFact, other: PromptFact) =>
    Boolean(digest && other.digest) && digest !== other.digest && texts.has(`${other.source} ${digest}`);
  return (report: PromptFact, other: PromptFact) => byId(report, other) || byText(report, other);
}

function mergePrompt(facts: Some<PromptFact>, queued: Prompt["queued"]): Prompt {
  return {
    at: facts[0].at,
    type: firstOf(facts, (fact) => fact.type) ?? "prompt",
    promptId: facts[0].byHost ? undefined : firstOf(facts, (fact) => fact.promptId),
    // OTLP has at most a command's name.
    text: firstOf(facts, (fact) => (fact.source === "otlp" ? undefined : fact.text)) ?? facts[0].text,
    queued,
    facts,
  };
}

const digestOf = ({ facts }: Prompt): number | undefined => firstOf(facts, (fact) => fact.digest);

/** For each turn whose hook events are followed by those of a turn that no source opens: that turn's start. */
function unopenedTurns(steps: Fact[], prompts: Prompt[]): Map<string | undefined, Pick<Prompt, "at" | "promptId">> {
  const opened = new Set(prompts.filter((prompt) => prompt.queued !== "absorbed").map((prompt) => prompt.promptId));
  const hooks = steps.filter((step) => step.source === "hook" && step.promptId);
  const unopened = new Map<string | undefined, Pick<Prompt, "at" | "promptId">>();
  for (const [index, { promptId }] of hooks.entries()) {
    const previous = hooks[index - 1];
    if (previous && !opened.has(promptId)) unopened.set(previous.promptId, { at: previous.at + 1, promptId });
    opened.add(promptId);
  }
  return unopened;
}

/**
 * UserPromptSubmit fires as a message is typed, under the running turn's id. If no tool result comes to carry the
 * message, the client holds it and opens the next turn with it, under a new id and with no hook.
 */
function withHeldMessages(prompts: Prompt[], facts: readonly Fact[]): Prompt[] {
  const isUnconfirmed = (prompt: Prompt) =>
    prompt.queued === "absorbed" && prompt.type === "prompt" && prompt.facts.every((fact) => fact.source === "hook");
  if (!prompts.some(isUnconfirmed)) return prompts;
  const steps = facts.filter(isStep);
  const lastResultAt = new Map(steps.filter((step) => step.kind === "result").map((step) => [step.promptId, step.at]));
  // The result of an interrupted call carries nothing.
  const leftOver = (typed: Prompt[]) => {
    const late = typed.filter(({ at, promptId }) => at >= (lastResultAt.get(promptId) ?? -Infinity));
    return late.length > 0 ? late : typed.slice(-1);
  };

  const all = new Set(prompts);
  let waiting: Prompt[] = [];
  for (const prompt of prompts) {
    if (isUnconfirmed(prompt)) waiting.push(prompt);
    // A notification that was queued earlier has its turn first, and the message goes on waiting.
    if (prompt.queued || prompt.type !== "prompt" || waiting.length === 0) continue;
    if (hasHook(prompt)) waiting = [];
    const digest = digestOf(prompt);
    const typed = digest === undefined ? leftOver(waiting)[0] : waiting.find((other) => digestOf(other) === digest);
    if (!typed) continue;
    waiting = waiting.filter((other) => other !== typed);
    all.delete(typed);
    Object.assign(prompt, mergePrompt([...prompt.facts, ...typed.facts], "held"));
  }

  const unopened = unopenedTurns(steps, prompts);
  for (const [promptId, typed] of groupBy([...all].filter(isUnconfirmed), (prompt) => prompt.promptId)) {
    const next = unopened.get(promptId);
    if (next) for (const prompt of leftOver(typed)) Object.assign(prompt, next, { queued: "held" });
  }
  return [...all].sort(byTime);
}

/** Every prompt, command and notification once, in time order. */
export function promptsOf(facts: readonly Fact[]): Prompt[] {
  const midTurn = midTurnReports(facts);
  const reports = facts.filter((fact) => fact.kind === "prompt");
  const stops = facts.filter((fact) => fact.kind === "stop" && !fact.agentId);
  const opensTurn = (fact: PromptFact) => fact.source === "transcript" && fact.promptId !== undefined && !fact.midTurn;
  const hasOwnMatch = ownMatchesAmong(reports, midTurn);
  const fits = (group: Some<PromptFact>, report: PromptFact) =>
    samePrompt(group, report, midTurn, stops) &&
    !group.some((other) => hasOwnMatch(other, report) || hasOwnMatch(report, other));
  const prompts = correlate(reports, fits).map((group) =>
    mergePrompt(group, group.some((fact) => midTurn.has(fact)) && !group.some(opensTurn) ? "absorbed" : undefined),
  );
  const answered = prompts.filter((prompt) => !prompt.facts.some((fact) => fact.unanswered));
  return withHeldMessages(answered, facts);
}
