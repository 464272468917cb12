import { byTime, countUntil, sumOf } from "@/lib/common/lists";
import type { FactOf, Usage } from "@/lib/model/fact";
import type { RequestRow } from "@/lib/model/rows";
import { noTokens, writtenTokens } from "@/lib/model/usage";
import type { PriceBook } from "@/lib/pricing";
import type { FactsByKind } from "../facts";
import type { Turns } from "../timeline/turns";
import { moneyOf } from "./price";
import type { Response } from "./responses";
import { type Billing, together, unlistedRefusalsOf, withRefusals } from "./unlisted-refusals";

/** Writes are compared whole, as one side may lack the split. */
const MEASURES = ["input", "output", "cacheRead", "written", "cacheWrite1h", "webSearches"] as const;
type Amounts = Record<(typeof MEASURES)[number], number>;

/** By canonical model: how much of Claude Code's running total is already in rows. */
export type Accounted = [model: string, amounts: Amounts][];

const amountsOf = ({ tokens, webSearches = 0 }: Usage): Amounts => {
  const { input, output, cacheRead, cacheWrite1h } = tokens;
  return { input, output, cacheRead, written: writtenTokens(tokens), cacheWrite1h, webSearches };
};
const nothing = (): Amounts => amountsOf({ tokens: noTokens() });

function add(counted: Map<string, Amounts>, model: string, amounts: Amounts): void {
  const sum = { ...(counted.get(model) ?? nothing()) };
  for (const measure of MEASURES) sum[measure] += amounts[measure];
  counted.set(model, sum);
}

export function accountedFor(models: Record<string, Usage>, prices: PriceBook): Accounted {
  const counted = new Map<string, Amounts>();
  for (const [model, usage] of Object.entries(models)) add(counted, prices.nameOf(model), amountsOf(usage));
  return [...counted];
}

/** Capped by the rest over all models, so that a model with two spellings is not charged twice. */
function restOf(totals: Accounted, counted: Map<string, Amounts>): Accounted {
  const overall = nothing();
  for (const measure of MEASURES) {
    overall[measure] =
      sumOf(totals, ([, total]) => total[measure]) - sumOf([...counted.values()], (seen) => seen[measure]);
  }
  return totals.flatMap(([model, total]): Accounted => {
    const rest = nothing();
    for (const measure of MEASURES) {
      rest[measure] = Math.max(0, Math.min(overall[measure], total[measure] - (counted.get(model)?.[measure] ?? 0)));
      overall[measure] -= rest[measure];
    }
    rest.cacheWrite1h = Math.min(rest.cacheWrite1h, rest.written);
    return MEASURES.some((measure) => rest[measure] > 0) ? [[model, rest]] : [];
  });
}

function rowOf(
  { at, recordId, models }: FactOf<"totals">,
  model: string,
  rest: Amounts,
  prices: PriceBook,
): RequestRow {
  const { written, webSearches, ...counts } = rest;
  const tokens = { ...counts, cacheWrite5m: written - counts.cacheWrite1h };
  const id = Object.keys(models).find((id) => prices.nameOf(id) === model) ?? model;
  // The rest is a sum over requests of unknown size, so no long-context rate applies.
  const rates = prices.ratesFor({ model: id, atMs: at, promptTokens: 0, fast: false, geo: undefined });
  return {
    at,
    spanId: `unitemised-${recordId}-${model}`,
    thread: "unitemised",
    model,
    ...tokens,
    webSearches,
    fast: false,
    ...(rates && { ...moneyOf({ tokens, webSearches }, rates), avoidableNanos: 0 }),
    cause: written > 0 ? "unitemised" : undefined,
    causeInferred: false,
    rewrittenTokens: 0,
  };
}

interface Input {
  facts: Pick<FactsByKind, "totals" | "event">;
  responses: Response[];
  turns: Turns;
  prices: PriceBook;
}

/** What the next totals are compared with. */
export interface Reconciliation {
  /** Null for a fork whose share of the totals is unknown. */
  accounted: Accounted | null;
  refusals?: Billing;
}

/** Claude Code leaves out its check of a model's name, and the attempt that declined before a fallback. */
const isInTotals = ({ purpose, declined }: Response): boolean =>
  purpose !== "check" && !(purpose === "declined" && declined?.fellBack);

/** What Claude Code's own totals hold beyond the requests seen. */
export function unitemisedOf(
  input: Input,
  before: Reconciliation,
): { rows: RequestRow[]; reconciliation: Reconciliation } {
  if (!before.accounted) return { rows: [], reconciliation: { accounted: null } };
  const { facts, responses, prices, turns } = input;
  const counted = new Map(before.accounted);
  let { refusals } = before;
  const rows: RequestRow[] = [];
  // Totals have no time of their own, and cover every request up to the next process's first prompt.
  const prompts = turns.list.filter((turn) => turn.type !== "command");
  const steps = [
    ...responses.filter(isInTotals).map((response) => ({ at: response.at, response })),
    ...unlistedRefusalsOf(facts.event, responses),
    ...facts.totals.map((totals) => ({
      at: (prompts[countUntil(prompts, totals.at)]?.at ?? Number.MAX_VALUE) - 1,
      totals,
    })),
  ];
  for (const step of steps.sort(byTime)) {
    if ("response" in step) {
      // After a fallback, Claude Code counts the answer under the model that it asked for.
      const { model, fallbackFrom = model } = step.response;
      add(counted, prices.nameOf(fallbackFrom), amountsOf(step.response));
    } else if ("billing" in step) refusals = together(refusals, step.billing);
    else {
      const rests = restOf(accountedFor(step.totals.models, prices), counted);
      for (const [model, rest] of rests) add(counted, model, rest);
      const found = rests.map(([model, rest]) => rowOf(step.totals, model, rest, prices));
      rows.push(...withRefusals(found, refusals));
      refusals = undefined;
    }
  }
  return { rows, reconciliation: { accounted: [...counted], refusals } };
}
