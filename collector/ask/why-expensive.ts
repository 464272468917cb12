import { COSTLIEST_ITEMS, itemLabel, sizeLabel } from "@/lib/display/cost/context";
import { causeLabel } from "@/lib/display/cost/labels";
import { costReasons } from "@/lib/display/cost/reasons";
import { formatModel, formatPercent, formatUsd, plural } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { spendByKind, topOf } from "@/lib/display/rankings";
import { summaryOf, titleOf } from "@/lib/display/timeline/labels";
import type { SessionDetail } from "@/lib/model/api/sessions";
import { withParams } from "@/lib/model/api/url";
import { describeCaveat } from "@/lib/model/cost-caveat";
import type { Span, SpanKind } from "@/lib/model/span";
import type { Reader } from "./reader";
import { sessionCost } from "./sessions";
import { clip, cost, dotted, indented, type Line, section } from "./text";

const row = (title: string, parts: string[]): Line => parts.length > 0 && `${title}: ${dotted(...parts)}`;

function costliest(title: string, spans: Span[], kind: SpanKind): Line[] {
  const rows = topOf(spans, (span) => span.kind === kind && span.costUsd).map(
    ({ item, value }) => `${formatUsd(value)}  ${clip(summaryOf(item) || titleOf(item), 80)}`,
  );
  return [rows.length > 0 && title, ...indented(...rows)];
}

/** What the session page's Why? says of the cost. */
export async function whyExpensive(reader: Reader, detail: SessionDetail, spans: Span[]): Promise<Line[]> {
  if (!detail.costUsd && detail.unpricedTokens === 0) return [];
  const session = detail.id;
  const [byCause, byModel, byKind, advice, context] = await Promise.all([
    reader.get("/api/v1/cost", { session, groupBy: "cause" }),
    reader.get("/api/v1/cost", { session, groupBy: "model" }),
    reader.get("/api/v1/cost/series", { session, stack: "kind" }),
    reader.get("/api/v1/cost/advice", { session }),
    reader.get("/api/v1/sessions/{id}/context", { id: session, ...COSTLIEST_ITEMS }),
  ]);
  const kinds = spendByKind(byKind.items)
    .sort((a, b) => b.value - a.value)
    .map(({ label, value, detail: share }) => `${label} ${formatUsd(value)} (${share})`);
  const causes = topOf(byCause.items, ({ cacheWriteUsd }) => cacheWriteUsd).map(
    ({ item: { key, avoidableUsd }, value }) =>
      `${causeLabel(key ?? "")} ${formatUsd(value)}${avoidableUsd ? ` (${formatUsd(avoidableUsd)} avoidable)` : ""}`,
  );
  const carried = topOf(context.items, ({ usd }) => usd).map(
    ({ item, value }) =>
      `${formatUsd(value)}  ${dotted(clip(itemLabel(item), 80), sizeLabel(item), plural(item.requests, "request"))}`,
  );
  const models = byModel.items.map(({ key, costUsd }) => `${formatModel(key ?? "Unknown model")} ${cost(costUsd)}`);
  const unbilled = detail.billing === "subscription" ? " (on a subscription, so not billed)" : "";
  return section(`Where the money went: ${sessionCost(detail)}${unbilled}`, [
    ...costReasons(byCause.items, advice.items, context.items),
    ...detail.caveats.map(describeCaveat),
    detail.unpricedTokens > 0 && "Some tokens have no price, so the real cost is higher.",
    detail.cacheHitRate !== null && `Cache hits: ${formatPercent(detail.cacheHitRate)}`,
    row("By kind of token", kinds),
    row("Costliest causes of cache writes", causes),
    row("By model", models),
    carried.length > 0 && "Costliest to carry in the context:",
    ...indented(...carried),
    ...costliest("Costliest turns:", spans, "prompt"),
    ...costliest("Costliest subagents:", spans, "subagent"),
    reader.url + withParams(sessionHref(session), { breakdown: true }),
  ]);
}
