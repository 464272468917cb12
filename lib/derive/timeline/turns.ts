import { countUntil, groupBy, latestAt } from "@/lib/common/lists";
import { NO_VALUE } from "@/lib/model/facet";
import type { Fact, FactOrigin } from "@/lib/model/fact";
import { causeOf } from "../correlate";
import { hasHook, isStep, type Prompt, promptsOf } from "./prompts";

/** A prompt with the id of its span. */
export type PlacedPrompt = Prompt & { id: string };

/** A prompt, and all that follows until Claude stops. */
export interface Turn extends PlacedPrompt {
  /** The messages and notifications that it took in after the one that opened it. */
  absorbed: PlacedPrompt[];
  /** The skill that was typed as its slash command. */
  skill?: string;
}

type Moment = Pick<FactOrigin, "at" | "promptId"> & Partial<Pick<FactOrigin, "source">>;

export interface Turns {
  list: Turn[];
  /** By prompt id, else by time. */
  of(fact: Moment): Turn | undefined;
  /** The prompt that a hook's answer at this moment is about. */
  promptOf(fact: Moment): PlacedPrompt | undefined;
}

/** The client empties its queue in one go. */
const SAME_BATCH_MS = 500;

/** Prompts that leave the queue together each get an id of their own, and one answer. */
function joinsBatch(last: Prompt, next: Prompt, steps: Fact[]): boolean {
  const couldWait = (prompt: Prompt) =>
    prompt.type !== "command" &&
    !prompt.facts.some((fact) => fact.blocked || fact.typed) &&
    (prompt.queued === "held" || prompt.type !== "prompt" || !hasHook(prompt));
  if (next.at - last.at >= SAME_BATCH_MS || !couldWait(last) || !couldWait(next)) return false;
  // The hook that ends the turn before can be stamped late, and answers neither.
  const isOfAnotherTurn = ({ promptId }: Fact) => promptId && last.promptId && promptId !== last.promptId;
  return steps.slice(countUntil(steps, last.at - 1), countUntil(steps, next.at)).every(isOfAnotherTurn);
}

export function turnsOf(facts: readonly Fact[]): Turns {
  const prompts = promptsOf(facts);
  const answers = facts.filter((fact) => fact.kind === "refusal" || isStep(fact));

  const taken = new Set<string>();
  function place(prompt: Prompt): PlacedPrompt {
    const { promptId, type, facts } = prompt;
    const preferred = promptId && (type === "command" ? `command-${promptId}` : promptId);
    const id = preferred && !taken.has(preferred) ? preferred : `turn-${facts[0].recordId}`;
    taken.add(id);
    return { ...prompt, id };
  }

  const list: Turn[] = [];
  const named: { at: number; promptId?: string; turn: Turn }[] = [];
  const midTurn: Prompt[] = [];
  let last: Prompt | undefined;
  for (const prompt of prompts) {
    let turn = list.at(-1);
    if (turn && prompt.queued === "absorbed") {
      midTurn.push(prompt);
      continue;
    }
    if (turn && last && joinsBatch(last, prompt, answers)) turn.absorbed.push(place(prompt));
    else {
      turn = { ...place(prompt), absorbed: [] };
      list.push(turn);
    }
    named.push({ at: prompt.at, promptId: prompt.promptId, turn });
    last = prompt;
  }

  // A note that nobody answers goes to the model with the next prompt, whose title may be asked for under its id.
  for (const { at, promptId } of facts.filter((fact) => fact.kind === "prompt" && fact.unanswered)) {
    const turn = list[countUntil(list, at)];
    if (turn && !named.some((other) => other.promptId === promptId)) named.push({ at, promptId, turn });
  }

  const byPromptId = groupBy(named, ({ promptId }) => promptId);
  function of({ at, promptId, source }: Moment): Turn | undefined {
    const same = promptId === undefined ? undefined : byPromptId.get(promptId);
    // A hook can be stamped before its prompt's. The rows that end an interrupted turn can have the next one's id.
    const early = source === "transcript" ? undefined : same?.[0];
    return ((same && latestAt(same, at)) ?? early)?.turn ?? latestAt(list, at);
  }

  for (const prompt of midTurn) of(prompt)?.absorbed.push(place(prompt));
  for (const use of facts.filter((fact) => fact.kind === "skill")) {
    const turn = of(use);
    if (turn?.type === "command") turn.skill = use.name ?? turn.skill ?? NO_VALUE;
  }

  return {
    list,
    of,
    promptOf(fact) {
      const turn = of(fact);
      return turn && (causeOf([turn, ...turn.absorbed], fact.at) ?? turn);
    },
  };
}
