import type { RequestRow } from "@/lib/model/rows";
import { toNanos } from "@/lib/model/usage";
import { createPriceBook, isRefusalBilled } from "@/lib/pricing";
import { moneyOf, ratesOf } from "./price";
import type { Response } from "./responses";

/** Claude Code knows nothing of the rates that an owner has entered here. */
const LIST = createPriceBook();
const ROUNDING_NANOS = toNanos(0.0001);

/** Undefined where that depends on a category of refusal that is not known. */
export const isBilled = ({ declined, tokens }: Response): boolean | undefined =>
  declined && tokens.output === 0 ? isRefusalBilled(declined.category) : true;

/** How far Claude Code's price exceeds the tokens that telemetry lists, as after an advisor's call or a web search. */
function unlistedNanos(response: Response): number {
  const { reportedUsd } = response.facts[0];
  const rates = reportedUsd ? ratesOf(LIST, response) : null;
  return rates ? toNanos(reportedUsd ?? 0) - moneyOf(response, rates).costNanos : 0;
}

/** Why the cost of a response is only a bound, if it is. */
export function caveatOf(response: Response, costNanos?: number): Pick<RequestRow, "caveat" | "caveatNanos"> {
  if (response.unreadable) return { caveat: "unreadable" };
  if (isBilled(response) === undefined) return { caveat: "refusal", caveatNanos: costNanos };
  if (response.partial) return { caveat: "partial" };
  if (response.facts.some((fact) => fact.source === "transcript")) return {};
  if (response.declined?.fellBack) return { caveat: "unlisted" };
  const caveatNanos = unlistedNanos(response);
  return caveatNanos > ROUNDING_NANOS ? { caveat: "unlisted", caveatNanos } : {};
}
