import { latestAt } from "@/lib/common/lists";
import type { FactOf } from "@/lib/model/fact";
import type { RequestRow } from "@/lib/model/rows";
import { promptTokens } from "@/lib/model/usage";
import { isRefusalBilled } from "@/lib/pricing";
import { NO_CHARGE } from "./price";
import type { Response } from "./responses";

// A refusal before any output leaves a notice in the transcript and no response, yet Claude Code's totals price it.

/** What is known of the billing of such refusals since the last totals. */
export type Billing = "free" | "billed" | "unknown";

export const together = (before: Billing | undefined, next: Billing): Billing =>
  before === undefined || before === next ? next : "unknown";

/** The refusals whose request no source lists. */
export function unlistedRefusalsOf(
  events: readonly FactOf<"event">[],
  responses: readonly Response[],
): { at: number; billing: Billing }[] {
  const refusals = events.filter((event) => event.declined);
  if (refusals.some((event) => event.source === "otlp")) return [];
  let explained: Response | undefined;
  return refusals.flatMap(({ at, declined }) => {
    const latest = latestAt(responses, at);
    if (latest?.declined && latest !== explained) {
      explained = latest;
      return [];
    }
    const isBilled = isRefusalBilled(declined?.category);
    return { at, billing: isBilled === undefined ? "unknown" : isBilled ? "billed" : "free" };
  });
}

/** They are in the row with the largest prompt. If that has no output, it holds nothing else. */
export function withRefusals(rows: RequestRow[], billing: Billing | undefined): RequestRow[] {
  if (billing === undefined || billing === "billed") return rows;
  const [largest] = rows.toSorted((a, b) => promptTokens(b) - promptTokens(a));
  return rows.map((row) => {
    if (row !== largest) return row;
    if (billing === "free" && row.output === 0) return { ...row, ...NO_CHARGE };
    return { ...row, caveat: "refusal", caveatNanos: row.costNanos && row.costNanos - (row.outputNanos ?? 0) };
  });
}
