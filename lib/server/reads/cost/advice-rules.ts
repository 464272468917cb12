import { sumOf } from "@/lib/common/lists";
import { counted } from "@/lib/common/wording";
import type { Advice } from "@/lib/model/api/cost";
import { type CacheTtl, toUsd } from "@/lib/model/usage";
import { LARGE_CONTEXT_TOKENS } from "./switch-subsets";

/** Main-thread requests under one TTL. `starts` are the first requests of sessions. */
export type ThreadUsage = { ttl: CacheTtl } & Record<
  "writeTokens" | "writeNanos" | "gapTokens" | "gapNanos" | "starts" | "startTokens" | "startNanos",
  number
>;

export type Habit = Record<"count" | "tokens" | "actualNanos" | "extraNanos", number>;

/** Above 0 it is money saved. */
export type Step = [label: string, tokens: number, nanos: number];

export function advice(text: Omit<Advice, "savingUsd" | "steps">, steps: Step[]): Advice {
  return {
    ...text,
    savingUsd: toUsd(sumOf(steps, ([, , nanos]) => nanos)),
    steps: steps.map(([label, tokens, nanos]) => ({ label, tokens, usd: toUsd(nanos) })),
  };
}

function longerTtl({ gapTokens, gapNanos, writeTokens, writeNanos }: ThreadUsage): Advice {
  const text = {
    id: "ttl-1h",
    title: "A 1-hour cache in place of 5 minutes",
    reason: "A conversation is stored for 5 minutes, and after a longer pause all of it is paid for again.",
    action: `${gapNanos > writeNanos ? "Set ENABLE_PROMPT_CACHING_1H=1" : "Change nothing"} where the cache now lasts 5 minutes.`,
    assumption: "The same main-thread requests at the same times. A return to an earlier model could save more.",
  } as const;
  return advice(text, [
    ["Read instead of written again, after pauses of 5 to 60 minutes", gapTokens, gapNanos],
    ["The 1-hour surcharge on all other writes", writeTokens, -writeNanos],
  ]);
}

function shorterTtl({ gapTokens, gapNanos, writeTokens, writeNanos }: ThreadUsage): Advice {
  const text = {
    id: "ttl-5m",
    title: "A 5-minute cache in place of 1 hour",
    reason: "Storing a conversation for an hour costs extra, which only long pauses repay.",
    action: `${writeNanos > gapNanos ? "Set FORCE_PROMPT_CACHING_5M=1" : "Change nothing"} where the cache now lasts an hour.`,
    assumption: "The same main-thread requests at the same times, with nothing kept warm by another session.",
  } as const;
  return advice(text, [
    ["The 1-hour surcharge, no longer paid", writeTokens, writeNanos],
    ["Written again instead of read, after pauses of 5 to 60 minutes", gapTokens, -gapNanos],
  ]);
}

function freshStarts({ count, tokens, actualNanos }: Habit, usage: ThreadUsage[]): Advice {
  const sum = (field: "starts" | "startTokens" | "startNanos") => sumOf(usage, (part) => part[field]);
  const share = sum("starts") === 0 ? 0 : count / sum("starts");
  const text = {
    id: "cold-resumes",
    title: "New sessions instead of cold resumes",
    reason: "Going back to a long conversation after a break pays for all of it again.",
    action: "Compact a large session before leaving it, or start the next task in a new one.",
    assumption: `Resumes of ${LARGE_CONTEXT_TOKENS / 1000}k tokens or more. It is an upper bound: some needed their context.`,
  } as const;
  const starts: Step = [
    `${counted(count, "new session")} at this period's average first write`,
    Math.round(sum("startTokens") * share),
    -Math.round(sum("startNanos") * share),
  ];
  const resumes: Step = [`Written by ${counted(count, "cold resume")}`, tokens, actualNanos];
  return advice(text, share === 0 ? [resumes] : [resumes, starts]);
}

function noRoundTrips({ count, tokens, actualNanos, extraNanos }: Habit): Advice {
  const text = {
    id: "round-trips",
    title: "Staying on one model without round trips",
    reason: "Each change of AI model during a conversation pays for all of it again.",
    action: "Give the detour to a subagent on the other model. It has its own cache, so the session's stays warm.",
    assumption: "Cache writes only. The two models' other prices differ too.",
  } as const;
  return advice(text, [
    [`Written by ${counted(count, "switch", "switches")} away and back`, tokens, actualNanos],
    ["The same tokens without the switches", tokens, extraNanos - actualNanos],
  ]);
}

/** Each change that the data can price, the largest saving first. They overlap, so their savings do not add up. */
export function workOutAdvice(
  usage: ThreadUsage[],
  coldResumes: Habit,
  roundTrips: Habit,
  onContext: Advice[] = [],
): Advice[] {
  return [
    ...onContext,
    ...usage
      .filter((part) => part.writeTokens + part.gapTokens > 0)
      .map((part) => (part.ttl === "5m" ? longerTtl(part) : shorterTtl(part))),
    ...(coldResumes.count > 0 ? [freshStarts(coldResumes, usage)] : []),
    ...(roundTrips.count > 0 ? [noRoundTrips(roundTrips)] : []),
  ].sort((a, b) => b.savingUsd - a.savingUsd);
}
