import { sumOf } from "@/lib/common/lists";
import { CONTEXT_KINDS, type ContextChange, type ContextKind, PREFIX_KINDS, RESULT_KINDS } from "@/lib/model/context";
import type { Arrival } from "./arrivals";

// No source counts tokens by item. The API counts each request's context, and these rules share out the difference.

/** How far a guess from a text's length can be off, either way. */
const GUESS_ERROR = 2;
/** A difference this small is in the tags between messages. */
const SLACK_TOKENS = 100;
/** How far two models' tokenizers can differ on one text, either way. */
const TOKENIZER_ERROR = 1.45;

/** These answer with a fixed phrase or a few lines of the file. */
const CONFIRMING_TOOLS = ["Edit", "MultiEdit", "Write", "NotebookEdit", "TodoWrite"];

/** A text's length says little of these: they can hold images, documents or tool definitions, or stand for more. */
const isOpenEnded = ({ kind, name = "" }: Arrival): boolean =>
  kind === "summary" || (kind === "tool_result" && !CONFIRMING_TOOLS.includes(name));

export const CONVERSATION_KINDS = CONTEXT_KINDS.filter((kind) => !PREFIX_KINDS.includes(kind));

/** What Claude Code and the API take out of a context, in the order in which a shrinking one is taken to lose it. */
const LOST_FIRST: (readonly ContextKind[])[] = [["unrecorded"], RESULT_KINDS, CONVERSATION_KINDS, PREFIX_KINDS];

export const scaled = (kinds: readonly ContextKind[], factor: number): ContextChange => ({
  factors: Object.fromEntries(kinds.map((kind) => [kind, factor])),
});

/** The items that a thread already holds. */
export interface Held {
  tokens(kinds?: readonly ContextKind[]): number;
  change(change: ContextChange): void;
}

export interface Growth {
  contextTokens: number;
  /** With guesses that suit the thread's tokenizer. */
  arrivals: Arrival[];
  hasNewModel: boolean;
  /** The start of the prompt is new or has changed, so growth that nothing accounts for lies there. */
  hasNewPrefix: boolean;
}

export interface Sized {
  arrivals: Arrival[];
  /** By how much every text turned out to be denser than was thought. */
  density?: number;
}

const tokensOf = (arrivals: Arrival[]): number => sumOf(arrivals, ({ tokens }) => tokens);
const guessed = (arrivals: Arrival[]): Arrival[] => arrivals.filter(({ counted }) => !counted);

function resize(arrivals: Arrival[], to: number): void {
  const factor = to / (tokensOf(arrivals) || 1);
  for (const arrival of arrivals) Object.assign(arrival, { tokens: arrival.tokens * factor, counted: undefined });
}

/** The least and the most by which these arrivals can make a context grow. */
function boundsOf(arrivals: Arrival[]): [least: number, most: number] {
  const guess = tokensOf(guessed(arrivals));
  const counted = tokensOf(arrivals) - guess;
  return [counted + guess / GUESS_ERROR - SLACK_TOKENS, counted + guess * GUESS_ERROR + SLACK_TOKENS];
}

/** Some models are not sent their earlier thinking again. */
function withoutLostThinking(held: Held, { contextTokens, arrivals }: Growth): Arrival[] {
  const missing = boundsOf(arrivals)[0] + SLACK_TOKENS - (contextTokens - held.tokens());
  const others = arrivals.filter(({ kind }) => kind !== "thinking");
  const thinking = held.tokens(["thinking"]) + tokensOf(arrivals) - tokensOf(others);
  if (thinking === 0 || missing <= thinking / 2) return arrivals;
  held.change(scaled(["thinking"], 0));
  return others;
}

/** Counts everything again for another model's tokenizer, where the growth is not what the arrivals account for. */
function retokenize(held: Held, arrivals: Arrival[], contextTokens: number): number | undefined {
  const [least, most] = boundsOf(arrivals);
  const room = contextTokens - held.tokens();
  if (room >= least && room <= most) return undefined;
  const wanted = contextTokens / (held.tokens() + tokensOf(arrivals));
  const factor = Math.min(TOKENIZER_ERROR, Math.max(1 / TOKENIZER_ERROR, wanted));
  held.change(scaled(CONTEXT_KINDS, factor));
  resize(arrivals, tokensOf(arrivals) * factor);
  return factor;
}

function shrink(held: Held, to: number): void {
  for (const kinds of LOST_FIRST) {
    const [excess, tokens] = [held.tokens() - to, held.tokens(kinds)];
    if (excess > 0.01 && tokens > 0) held.change(scaled(kinds, Math.max(0, 1 - excess / tokens)));
  }
}

function withSurplus(arrivals: Arrival[], surplus: number, hasNewPrefix: boolean): Arrival[] {
  const openEnded = hasNewPrefix ? [] : arrivals.filter(isOpenEnded);
  if (openEnded.length === 0)
    return [...arrivals, { kind: hasNewPrefix ? "base" : "unrecorded", at: 0, tokens: surplus }];
  resize(openEnded, tokensOf(openEnded) + surplus);
  return arrivals;
}

/** Gives a request's arrivals the sizes with which they and `held` make up its context. It may change both. */
export function sizeGrowth(held: Held, growth: Growth): Sized {
  const { contextTokens, hasNewModel, hasNewPrefix } = growth;
  const isFirst = held.tokens() === 0;
  const arrivals = withoutLostThinking(held, growth);
  const density = hasNewModel ? retokenize(held, arrivals, contextTokens) : undefined;
  const room = contextTokens - held.tokens();
  const expected = tokensOf(arrivals);
  const [least, most] = boundsOf(arrivals);
  const hasWholePrefix = arrivals.some(({ kind }) => kind === "base");
  if (room > expected && (room > most || expected === 0 || (isFirst && !hasWholePrefix))) {
    return { arrivals: withSurplus(arrivals, room - expected, hasNewPrefix), density };
  }
  if (room <= 0 || room < Math.min(least, expected / GUESS_ERROR)) {
    if (expected > contextTokens) resize(arrivals, contextTokens);
    shrink(held, contextTokens - tokensOf(arrivals));
    return { arrivals, density };
  }
  const guesses = guessed(arrivals);
  const forGuesses = room - (expected - tokensOf(guesses));
  const canKeepCounts = guesses.length > 0 && forGuesses >= tokensOf(guesses) / GUESS_ERROR;
  if (canKeepCounts) resize(guesses, forGuesses);
  else if (room !== expected) resize(arrivals, room);
  return { arrivals, density: isFirst && hasWholePrefix ? room / expected : density };
}
