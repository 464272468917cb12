import { sumOf } from "@/lib/common/lists";
import type { SeriesRow } from "@/lib/model/api/cost";
import { KIND_LABELS } from "./cost/labels";
import { formatPercent } from "./format";

const MOST_ROWS = 5;

/** The few items with the most of something. */
export function topOf<Item>(items: Item[], amountOf: (item: Item) => number | false | null | undefined) {
  return items
    .map((item) => ({ item, value: amountOf(item) || 0 }))
    .filter(({ value }) => value > 0)
    .sort((a, b) => b.value - a.value)
    .slice(0, MOST_ROWS);
}

/** Each kind of token's cost and share, from a series that is stacked by kind. */
export function spendByKind(rows: SeriesRow[]) {
  const total = sumOf(rows, (row) => row.usd);
  return Object.entries(KIND_LABELS).flatMap(([key, label]) => {
    const value = sumOf(rows, (row) => (row.key === key ? row.usd : 0));
    return value > 0 ? { key, label, value, detail: formatPercent(value / total) } : [];
  });
}
