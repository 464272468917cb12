import { counted, dollars } from "@/lib/common/wording";

/** Why the cost of a request is not exact. It is an upper bound for `refusal`, and a lower bound for the others. */
export const COST_CAVEATS = ["partial", "unreadable", "unlisted", "refusal"] as const;
export type CostCaveat = (typeof COST_CAVEATS)[number];

/** The requests with one caveat. */
export interface CaveatTotal {
  kind: CostCaveat;
  requests: number;
  usd: number | null;
}

const amount = (usd: number): string => dollars(usd, usd < 0.01 ? 4 : 2);

export function describeCaveat({ kind, requests, usd }: CaveatTotal): string {
  switch (kind) {
    case "partial":
      return `${counted(requests, "response has", "responses have")} no final usage, so output tokens and cost are lower bounds.`;
    case "unreadable":
      return `${counted(requests, "request has", "requests have")} missing or invalid token counts. That cost is unknown, so the total is a lower bound.`;
    case "unlisted":
      return `${counted(requests, "request")} cost ${usd ? `${amount(usd)} ` : ""}more than the tokens that telemetry lists, as with an advisor, a web search or a fallback. The total leaves that gap out, so it is a lower bound.`;
    case "refusal":
      return `${usd ? `Up to ${amount(usd)}` : "Some of the cost"} may not be billed: it is for a refusal before any output, which is free in some categories. That part of the total is an upper bound.`;
  }
}

/** On which side of the real cost a total with these caveats lies. */
export function boundOf(caveats: readonly CaveatTotal[]): "lower" | "upper" | "either" | undefined {
  if (caveats.length === 0) return undefined;
  if (!caveats.some(({ kind }) => kind === "refusal")) return "lower";
  return caveats.length === 1 ? "upper" : "either";
}
