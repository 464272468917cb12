import { groupBy, sumOf } from "@/lib/common/lists";
import type { ContextPart } from "@/lib/model/context";
import type { Addition, Fact } from "@/lib/model/fact";
import type { Response } from "../cost/responses";
import type { MergedFacts } from "../merge";
import { runAt } from "../timeline/agents";
import type { ToolCall } from "../timeline/calls";
import { hooksBehind } from "./hook-shares";

/** Something that the next request of its thread will send for the first time. */
export interface Arrival extends ContextPart {
  at: number;
  /** A guess from its length, unless it is `counted`. */
  tokens: number;
  /** The API counted it as output. */
  counted?: true;
  /** Its count was shared between a reply and its thinking. */
  split?: true;
  span?: string;
  /** Its transcript row. */
  row?: string;
  digest?: number;
}

export type ThreadArrival = Arrival & { agentId?: string };

const CHARS_PER_TOKEN = 4;
/** The role, ids and tags around a text. */
const FRAME_TOKENS = { tool_result: 20, call: 40, other: 5 };
/** For a prompt or a result whose length no source gives. */
const UNKNOWN_CHARS = 400;
/** No tokenizer packs this much into one, so a count that says so was written before the response was complete. */
const MOST_CHARS_PER_TOKEN = 8;

export const guessTokens = (chars: number, frame = FRAME_TOKENS.other): number => chars / CHARS_PER_TOKEN + frame;

/** A response's record has its output count after the row's id. */
const rowOf = ({ recordId }: Fact): string => recordId.replace(/:\d+$/, "");

/** A response goes back to the model in the next request, with its thinking. */
export function repliesOf(response: Response): Arrival[] {
  const rows = new Map(response.facts.flatMap((fact) => (fact.adds ? [[rowOf(fact), fact.adds]] : [])));
  const adds = [...rows.values()].flat();
  const thoughts = adds.filter(({ kind }) => kind === "thinking");
  const chars = sumOf(adds, (add) => add.chars);
  const thoughtChars = sumOf(thoughts, (add) => add.chars);
  const { output } = response.iterations?.at(-1) ?? response.tokens;
  const counted = (!response.partial && output * MOST_CHARS_PER_TOKEN >= chars) || undefined;
  const visible = guessTokens(chars - thoughtChars, FRAME_TOKENS.call);
  const total = counted ? output : visible + thoughtChars / CHARS_PER_TOKEN;
  const stated = thoughts.findLast((add) => add.tokens)?.tokens;
  const thinking = thoughts.length === 0 ? 0 : Math.max(0, Math.min(total, stated ?? total - visible));
  const split = (thinking > 0 && !stated) || undefined;
  const shared = { at: response.at, span: response.id, row: [...rows.keys()].at(-1), counted, split };
  return [
    { kind: "reply" as const, tokens: total - thinking, ...shared },
    { kind: "thinking" as const, tokens: thinking, ...shared },
  ].filter(({ tokens }) => tokens > 0);
}

const partOfCall = ({ tool, detail }: ToolCall): ContextPart =>
  tool === "Skill" ? { kind: "skill", name: detail } : { kind: "tool_result", name: tool };

function resultOf(call: ToolCall, askedAt: number): ThreadArrival[] {
  if (call.endAt === undefined) return [];
  const row = call.results.find((result) => result.source === "transcript");
  const add = row?.adds?.[0];
  const reported = call.results.filter((result) => result.chars !== undefined);
  const chars = add?.chars ?? (reported.find(({ source }) => source === "hook") ?? reported[0])?.chars;
  return [
    {
      at: Math.max(call.endAt, askedAt + 0.5),
      agentId: call.agentId,
      tokens: guessTokens(chars ?? UNKNOWN_CHARS, FRAME_TOKENS.tool_result),
      span: call.id,
      row: row?.recordId,
      digest: call.tool === "Read" ? add?.digest : undefined,
      ...partOfCall(call),
    },
  ];
}

/** The prompts that only a hook or telemetry shows. */
function unwrittenPrompts({ turns }: MergedFacts): ThreadArrival[] {
  return turns.list
    .flatMap((turn) => [turn, ...turn.absorbed])
    .filter(({ facts }) => facts.every(({ source, blocked }) => source !== "transcript" && !blocked))
    .map(({ id, at, facts }) => {
      const chars = facts.find((fact) => fact.chars)?.chars ?? UNKNOWN_CHARS;
      return { kind: "prompt", at, span: id, tokens: guessTokens(chars) };
    });
}

/** A command can be a whole script, and every bucket that carries its context repeats it. */
const LONGEST_COMMAND_CHARS = 200;

/** All that entered some thread's conversation in a segment, but for the responses. */
export function arrivalsOf(merged: MergedFacts): ThreadArrival[] {
  const { all, facts, calls, responses, turns, agents } = merged;
  const respondedAt = new Map(responses.map(({ id, at }) => [id, at]));
  const callById = new Map(calls.map((call) => [call.id, call]));
  const prompts = turns.list.flatMap((turn) => [turn, ...turn.absorbed]);
  const promptByRecord = new Map(prompts.flatMap(({ id, facts }) => facts.map(({ recordId }) => [recordId, id])));
  const answeredAt = groupBy(responses, ({ thread, turn }) => (thread === "main" ? turn?.id : undefined));
  const hooks = hooksBehind(facts["hook-run"]);

  function describe(fact: Fact, { kind, name, toolUseId }: Addition, label?: string): ContextPart & { span?: string } {
    const call = callById.get(toolUseId ?? "");
    const turn = fact.agentId ? undefined : turns.of(fact);
    const opener = runAt(agents.get(fact.agentId ?? ""), fact.at)?.spanId ?? turn?.id;
    if (kind === "prompt") return { kind, span: promptByRecord.get(fact.recordId) ?? opener };
    if (kind === "hook") return { kind, name, label: label?.slice(0, LONGEST_COMMAND_CHARS), span: call?.id ?? opener };
    if (kind === "reminder" && call) return { ...partOfCall(call), span: call.id };
    const opensSkill = turn?.skill && fact.kind === "seen" && fact.at <= (answeredAt.get(turn.id)?.[0].at ?? Infinity);
    if (kind === "reminder" && opensSkill) return { kind: "skill", name: turn.skill, span: turn.id };
    return { kind, name, label, span: kind === "file" ? opener : undefined };
  }

  const written = [...all, ...facts.row].flatMap((fact) => {
    if (!fact.adds || fact.kind === "response" || fact.kind === "result" || describesPrefix(fact)) return [];
    return fact.adds.flatMap((add, index) => {
      const parts = hooks.get(fact) ?? [{ label: fact.text?.labels?.[index] ?? undefined, share: 1 }];
      return parts.map(({ label, share }) => ({
        at: fact.at,
        agentId: fact.agentId,
        tokens: guessTokens(add.chars) * share,
        row: fact.recordId,
        ...describe(fact, add, label),
      }));
    });
  });
  const results = calls.flatMap((call) => resultOf(call, respondedAt.get(call.messageId ?? "") ?? -Infinity));
  return [...results, ...written, ...unwrittenPrompts(merged)];
}

export const describesPrefix = ({ adds }: Fact): boolean => adds?.[0]?.kind === "base";
