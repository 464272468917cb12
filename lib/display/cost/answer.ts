// A review's answer in words, for a reader who has never used Claude Code.

import { lastDay, parseDay, toDay } from "@/lib/common/calendar";
import { counted } from "@/lib/common/wording";
import type { Advice, CostReview, CostSummary, Spend } from "@/lib/model/api/cost";
import { SUBSCRIPTION_NOTE } from "@/lib/model/cost";
import { NO_VALUE } from "@/lib/model/facet";
import { describeRates } from "@/lib/model/rates-in-use";
import { formatChange, formatDate, formatModel, formatPercent, formatUsd } from "../format";
import { describeMoney } from "../money";
import { roundCosts, roundTogether } from "./cents";
import { changeOf } from "./splits";

const MOST_SAVINGS = 3;

export interface Scope {
  from?: string;
  to?: string;
  tz: string;
}

const dayInWords = (day: string) => formatDate(parseDay(day) ?? day);

/** "Dec 1, 2026 to Dec 31, 2026". A period that is still running ends today. */
export function describeDays({ from, to, tz }: Scope, nowMs: number): string {
  const isRunning = !to || (Date.parse(to) > nowMs && !(from && Date.parse(from) > nowMs));
  const last = dayInWords(isRunning ? toDay(nowMs, tz) : lastDay(to, tz));
  if (!from) return `All time up to ${last}`;
  const first = dayInWords(toDay(from, tz));
  return first === last ? first : `${first} to ${last}`;
}

/** The period before, if there is anything in it to compare with. */
export function comparedWith({ spend, previous }: CostSummary) {
  return spend.costUsd !== null && previous?.costUsd ? { ...previous, costUsd: previous.costUsd } : null;
}

function describeComparison(review: CostReview, tz: string): string {
  const { spend, recordedFrom } = review;
  const previous = comparedWith(review);
  if (!previous)
    return review.previous && spend.costUsd !== null ? "The period before has no cost on record to compare with." : "";
  const [nowUsd = null, beforeUsd = null] = [spend, previous].map(({ costUsd }) => roundTogether([costUsd])[0]);
  const change = changeOf({ costUsd: nowUsd, previousUsd: beforeUsd }) ?? 0;
  const ratio = formatChange(spend.costUsd ?? 0, previous.costUsd);
  const size = `${formatUsd(Math.abs(change))} ${change > 0 ? "more" : "less"} (${ratio}) than`;
  const days = describeDays({ ...previous, tz }, Infinity);
  const firstDay = recordedFrom && toDay(recordedFrom, tz);
  const isPartial = firstDay && firstDay > toDay(previous.from, tz);
  const partial = isPartial ? ` Records begin only on ${dayInWords(firstDay)}, so that period may be incomplete.` : "";
  return `That is ${change === 0 ? "the same as" : size} the ${formatUsd(previous.costUsd)} of the period before, ${days}.${partial}`;
}

/** What was spent, and then how that compares. */
export function describeSpend(review: CostReview, tz: string): [spent: string, compared: string] {
  const { spend, caveats, splits } = review;
  if (spend.costUsd === null) return ["What the use of Claude Code cost is not known.", ""];
  const amount = describeMoney(spend.costUsd, { incomplete: spend.unpricedTokens > 0, caveats }).text;
  const people = splits.user.filter(({ requests, costUsd }) => requests > 0 || costUsd);
  const who = people.length === 1 ? people[0]?.name : counted(people.length, "person", "people");
  const used =
    people.length === 0 ? "Nobody used Claude Code." : `${who ?? "One person"} used ${amount} of Claude Code.`;
  return [used, describeComparison(review, tz)];
}

const BILLING_PARTS = [
  { value: "billed", field: "billedUsd", label: "Billed", meaning: "Charged by use" },
  {
    value: "subscription",
    field: "subscriptionUsd",
    label: "On subscriptions",
    meaning: "Covered by their fees, not billed",
  },
  { value: NO_VALUE, field: "unknownBillingUsd", label: "Not recorded", meaning: "Billed or on a subscription" },
] as const;

/** How the total is paid for. Empty where the record says so of none of it. */
export function billingParts(spend: Spend) {
  if (!spend.billedUsd && !spend.subscriptionUsd) return [];
  // Rounded as the lists are, whose totals repeat the amount on subscriptions.
  const costs = BILLING_PARTS.map((part) => ({
    part,
    costUsd: spend[part.field],
    subscriptionUsd: part.value === "subscription" ? spend.subscriptionUsd : null,
  }));
  return roundCosts(costs)
    .map(({ part, costUsd }) => ({ ...part, usd: costUsd }))
    .filter(({ usd, value }) => usd || value === "billed");
}

export const topSavings = (advice: Advice[]): Advice[] =>
  advice
    .filter(({ savingUsd }) => savingUsd >= 0.01)
    .toSorted((a, b) => b.savingUsd - a.savingUsd)
    .slice(0, MOST_SAVINGS);

/** A subscription bills no dollars, so what it saves is a share of what was used. */
export const describeSaving = ({ savingUsd, planUseUsd }: Advice): string =>
  planUseUsd ? `${formatPercent(savingUsd / planUseUsd)} of plan use` : formatUsd(savingUsd);

export function describeBasis({ rates, spend }: CostSummary): string {
  const mayBeSubscribed = spend.subscriptionUsd || spend.unknownBillingUsd;
  return describeRates(rates, formatModel) + (mayBeSubscribed ? ` ${SUBSCRIPTION_NOTE}` : "");
}

/** The CSV of requests has a row for each of both. */
export function describeRequests({ spend, unitemisedRows }: CostSummary): string {
  const requests = counted(spend.requests, "request");
  if (unitemisedRows === 0) return requests;
  return `${counted(spend.requests + unitemisedRows, "row")}: ${requests}, and ${counted(unitemisedRows, "sum")} of usage that Claude Code did not itemise`;
}
