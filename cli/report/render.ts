import { lastDay, toDay } from "@/lib/common/calendar";
import { digits, printable } from "@/lib/common/wording";
import {
  billingParts,
  comparedWith,
  describeBasis,
  describeSaving,
  describeSpend,
  topSavings,
} from "@/lib/display/cost/answer";
import { roundColumns, roundCosts } from "@/lib/display/cost/cents";
import {
  byLargestChange,
  changeOf,
  linesOf,
  MOST_MOVERS,
  MOST_SPENDERS,
  moverSplits,
  SPLIT_WORDS,
  type SplitLine,
  spenderSplits,
  sumLines,
  withOthers,
} from "@/lib/display/cost/splits";
import { formatUsd, formatUsdChange } from "@/lib/display/format";
import type { CostReport, Spend, SwitchTotals } from "@/lib/model/api/cost";
import type { CostGroup } from "@/lib/model/cost";
import { describeCaveat } from "@/lib/model/cost-caveat";
import { FACETS, valuesOf } from "@/lib/model/facet";
import { describeRepricing } from "@/lib/model/rates-in-use";

/** The first column on the left, and figures on the right. */
function table(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const pad = (cell: string, at: number) => (at === 0 ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0));
  return rows.map((row) => row.map(pad).join("  ")).join("\n");
}

function spendRow(label: string, spend: Spend): string[] {
  const cost = formatUsd(spend.costUsd) + (spend.costUsd !== null && spend.unpricedTokens > 0 ? "+" : "");
  return [
    printable(label),
    digits(spend.requests),
    formatUsd(spend.cacheWriteUsd),
    formatUsd(spend.avoidableUsd),
    cost,
  ];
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

const GROUP_WORDS: Partial<Record<CostGroup, string>> = {
  user: "person",
  mcpServer: "MCP server",
  pullRequest: "pull request",
};

function spendTable({ query, items, spend, previous }: CostReport): string {
  return table([
    [`By ${GROUP_WORDS[query.groupBy] ?? query.groupBy}`, "Requests", "Cache writes", "Avoidable", "Cost"],
    ...roundColumns(roundCosts(items), "cacheWriteUsd", "avoidableUsd").map((row) =>
      spendRow(labelOf(row, query.groupBy), row),
    ),
    spendRow("Total", spend),
    ...(previous?.requests ? [spendRow("Period before", previous)] : []),
  ]);
}

function switchTable({ switches, resumes }: CostReport): string | false {
  const row = (label: string, { applied, actualUsd, extraUsd, compared, unsettled }: SwitchTotals) => [
    label,
    digits(applied),
    ...[actualUsd, extraUsd].map(formatUsd),
    compared.count > 0
      ? `${formatUsd(compared.repricedUsd)} → ${formatUsd(compared.actualUsd)} on ${digits(compared.count)}`
      : formatUsd(null),
    formatUsd(unsettled.estimatedUsd),
  ];
  const head = ["", "Applied", "Written", "Extra", "Estimated → actual", "Unsettled"];
  return switches.applied + resumes.applied > 0 && table([head, row("Switches", switches), row("Resumes", resumes)]);
}

function spent(report: CostReport): string {
  const parts = billingParts(report.spend).map(({ label, usd }) => `${label}: ${formatUsd(usd)}`);
  const { repricing } = report.rates;
  const lines = [
    repricing > 0 && describeRepricing(repricing),
    ...describeSpend(report, report.query.tz),
    parts.join(". "),
  ];
  return lines.flatMap((line) => (line ? printable(line) : [])).join("\n");
}

function splitTable(title: string, lines: SplitLine[], isCompared: boolean): string {
  const row = (line: SplitLine) => [
    printable(line.label),
    formatUsd(line.costUsd) + (line.incomplete && line.costUsd !== null ? "+" : ""),
    ...(isCompared ? [formatUsd(line.previousUsd), formatUsdChange(changeOf(line))] : []),
  ];
  return table([
    [title, "Cost", ...(isCompared ? ["Before", "Change"] : [])],
    ...[...lines, sumLines("Total", lines)].map(row),
  ]);
}

function spendersAndMovers(report: CostReport): string[] {
  if (!report.spend.costUsd) return [];
  const isCompared = comparedWith(report) !== null;
  const spenders = spenderSplits(report).map((split) =>
    splitTable(`By ${SPLIT_WORDS[split].one}`, withOthers(linesOf(report, split), split, MOST_SPENDERS), isCompared),
  );
  const movers = (isCompared ? moverSplits(report) : []).map((split) => {
    const lines = withOthers(byLargestChange(linesOf(report, split)), split, MOST_MOVERS);
    const changes = lines.map((line) => `${printable(line.label)} ${formatUsdChange(changeOf(line))}`);
    return `By ${SPLIT_WORDS[split].one}: ${changes.join(", ")}`;
  });
  return [...spenders, titled("What moved most", movers)];
}

const titled = (title: string, lines: string[]) => (lines.length > 0 ? [title, ...lines].join("\n  ") : "");

function savings({ advice }: CostReport): string {
  const lines = topSavings(advice).map((item) =>
    printable(`${item.title} would have saved ${describeSaving(item)}. ${item.action}`),
  );
  return titled("What would save most", lines);
}

function notes(report: CostReport): string {
  const { query, previous, unpricedModels, caveats, sessionsWithoutUsage } = report;
  const unpriced = unpricedModels.map(({ model }) => printable(model)).join(", ");
  return [
    unpriced && `Incomplete: there is no price for ${unpriced}. Add one under Settings → Prices.`,
    sessionsWithoutUsage > 0 && `Incomplete: sessions with no token usage on record: ${digits(sessionsWithoutUsage)}.`,
    ...caveats.map(describeCaveat),
    previous?.requests && `The period before is ${days(previous, query.tz)}.`,
    printable(describeBasis(report)),
  ]
    .filter(Boolean)
    .join("\n");
}

/** In the order of the Cost summary, and then the grouping that was asked for. */
export function renderReport(report: CostReport): string {
  if (!report.splits) throw new Error("The server is older than this command. Upgrade it, or add --json.");
  const answer = [spent(report), ...spendersAndMovers(report), savings(report)];
  return [heading(report), ...answer, spendTable(report), switchTable(report), notes(report)]
    .filter(Boolean)
    .join("\n\n");
}
