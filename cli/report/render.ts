import { lastDay, toDay } from "@/lib/common/calendar";
import { digits, dollars, printable } from "@/lib/common/wording";
import type { CostReport, Spend, SwitchTotals } from "@/lib/model/api/cost";
import { describeCaveat } from "@/lib/model/cost-caveat";
import { FACETS, valuesOf } from "@/lib/model/facet";

const money = (usd: number | null) => (usd === null ? "—" : dollars(usd));

/** The first column on the left, and figures on the right. */
function table(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const pad = (cell: string, at: number) => (at === 0 ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0));
  return rows.map((row) => row.map(pad).join("  ")).join("\n");
}

function spendRow(label: string, spend: Spend): string[] {
  const cost = money(spend.costUsd) + (spend.costUsd !== null && spend.unpricedTokens > 0 ? "+" : "");
  return [printable(label), digits(spend.requests), money(spend.cacheWriteUsd), money(spend.avoidableUsd), cost];
}

const TITLE_CHARS = 40;

function labelOf({ key, name, project }: CostReport["items"][number], groupBy: string): string {
  if (project) return `${key}  ${project}`;
  if (groupBy !== "session" || !name) return key ?? "(none)";
  return `${key}  ${name.length > TITLE_CHARS ? `${name.slice(0, TITLE_CHARS - 1).toWellFormed()}…` : name}`;
}

/** The first and last day, both included. */
function days({ from, to }: { from?: string; to?: string }, timeZone: string): string {
  const [first, last] = [from && toDay(from, timeZone), to && lastDay(to, timeZone)];
  if (first && last) return first === last ? first : `${first} to ${last}`;
  return first ? `From ${first}` : last ? `Up to ${last}` : "All time";
}

/** Pasted into a message, the figures must still say what they cover. */
function heading({ query }: CostReport): string {
  const filters = FACETS.flatMap((name) => (query[name] ? `${name} ${valuesOf(query[name]).join(" or ")}` : []));
  return printable([`${days(query, query.tz)} (${query.tz})`, ...filters].join(", "));
}

function spendTable({ query, items, spend, previous }: CostReport): string {
  return table([
    [`By ${query.groupBy}`, "Requests", "Cache writes", "Avoidable", "Cost"],
    ...items.map((row) => spendRow(labelOf(row, query.groupBy), row)),
    spendRow("Total", spend),
    ...(previous?.requests ? [spendRow("Period before", previous)] : []),
  ]);
}

function switchTable({ switches, resumes }: CostReport): string | false {
  const row = (label: string, { applied, actualUsd, extraUsd, compared, unsettled }: SwitchTotals) => [
    label,
    digits(applied),
    ...[actualUsd, extraUsd].map(money),
    compared.count > 0
      ? `${money(compared.estimatedUsd)} → ${money(compared.actualUsd)} on ${digits(compared.count)}`
      : money(null),
    money(unsettled.estimatedUsd),
  ];
  const head = ["", "Applied", "Written", "Extra", "Estimated → actual", "Unsettled"];
  return switches.applied + resumes.applied > 0 && table([head, row("Switches", switches), row("Resumes", resumes)]);
}

function notes({ query, previous, note, unpricedModels, caveats, sessionsWithoutUsage }: CostReport): string {
  const unpriced = unpricedModels.map(({ model }) => printable(model)).join(", ");
  return [
    unpriced && `Incomplete: there is no price for ${unpriced}. Add one under Settings → Prices.`,
    sessionsWithoutUsage > 0 && `Incomplete: sessions with no token usage on record: ${digits(sessionsWithoutUsage)}.`,
    ...caveats.map(describeCaveat),
    previous?.requests && `The period before is ${days(previous, query.tz)}.`,
    note,
  ]
    .filter(Boolean)
    .join("\n");
}

const saving = ({ savingUsd, planUseUsd }: CostReport["advice"][number]): string =>
  planUseUsd
    ? `about ${((100 * savingUsd) / planUseUsd).toFixed(1)}% of what you used of your plan's limit`
    : dollars(savingUsd);

export function renderReport(report: CostReport): string {
  const advice = report.advice
    .filter(({ savingUsd }) => savingUsd >= 0.01)
    .map((item) => `${item.title} would have saved ${saving(item)}. ${item.action}`);
  return [heading(report), spendTable(report), switchTable(report), advice.join("\n"), notes(report)]
    .filter(Boolean)
    .join("\n\n");
}
