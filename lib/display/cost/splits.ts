// The lists of a review, for the page, the paper and the terminal. Each adds up to its total, to the cent.
import type { CostReview, SplitRow } from "@/lib/model/api/cost";
import type { Split } from "@/lib/model/cost";
import { NO_VALUE } from "@/lib/model/facet";
import { NO_TEAM } from "@/lib/model/team";
import { formatModel, plural, projectNamer } from "../format";
import { addShown, roundColumns, roundCosts } from "./cents";

export const SPLIT_WORDS: Record<Split, { one: string; many: string }> = {
  team: { one: "team", many: "teams" },
  user: { one: "person", many: "people" },
  project: { one: "project", many: "projects" },
  model: { one: "model", many: "models" },
};

/** Lines in a list of the summary, the one for all others included. */
export const MOST_SPENDERS = 7;
export const MOST_MOVERS = 4;

export interface SplitLine extends Pick<SplitRow, "costUsd" | "previousUsd" | "subscriptionUsd"> {
  label: string;
  /** The filter's value. A line that sums others has none. */
  value?: string;
  /** Some tokens have no price. */
  incomplete: boolean;
}

function labelsOf(split: Split, rows: SplitRow[]): string[] {
  const keys = rows.map(({ key }) => key);
  if (split === "project") return keys.map(projectNamer(keys.flatMap((value) => (value ? { value, name: null } : []))));
  return rows.map(({ key, name }) => (split === "model" ? formatModel(key ?? "") : (name ?? key ?? NO_TEAM)));
}

export function linesOf({ splits }: CostReview, split: Split): SplitLine[] {
  const labels = labelsOf(split, splits[split]);
  return roundColumns(roundCosts(splits[split]), "previousUsd").map((row, index) => ({
    label: labels[index] ?? "",
    value: row.key ?? NO_VALUE,
    costUsd: row.costUsd,
    previousUsd: row.previousUsd,
    subscriptionUsd: row.subscriptionUsd,
    incomplete: row.unpricedTokens > 0,
  }));
}

export const sumLines = (label: string, lines: SplitLine[]): SplitLine => ({
  label,
  costUsd: addShown(lines.map(({ costUsd }) => costUsd)),
  previousUsd: addShown(lines.map(({ previousUsd }) => previousUsd)),
  subscriptionUsd: addShown(lines.map(({ subscriptionUsd }) => subscriptionUsd)),
  incomplete: lines.some(({ incomplete }) => incomplete),
});

/** At most `most` lines, of which the last sums the rest. */
export function withOthers(lines: SplitLine[], split: Split, most: number): SplitLine[] {
  if (lines.length <= most) return lines;
  const rest = lines.slice(most - 1);
  const { one, many } = SPLIT_WORDS[split];
  return [...lines.slice(0, most - 1), sumLines(plural(rest.length, `other ${one}`, `other ${many}`), rest)];
}

/** What has no price counts as nothing, as it does in the totals. */
export function changeOf({ costUsd, previousUsd }: Pick<SplitLine, "costUsd" | "previousUsd">): number | null {
  return addShown([costUsd, previousUsd === null ? null : -previousUsd]);
}

export function byLargestChange(lines: SplitLine[]): SplitLine[] {
  const size = (line: SplitLine) => Math.abs(changeOf(line) ?? 0);
  return lines.toSorted((a, b) => size(b) - size(a));
}

/** Those that say something: one person's review has no list of people, and one without teams none of teams. */
export function usefulSplits({ splits }: CostReview): Split[] {
  const hasTeams = splits.team.some(({ key }) => key !== null);
  return [
    ...(hasTeams ? (["team"] as const) : []),
    ...(splits.user.length > 1 ? (["user"] as const) : []),
    "project",
    "model",
  ];
}

/** Who spent, as far as the review has several. Then what on. */
export const spenderSplits = (review: CostReview): Split[] => usefulSplits(review).slice(0, 2);
export const moverSplits = (review: CostReview): Split[] => usefulSplits(review).slice(-3);
