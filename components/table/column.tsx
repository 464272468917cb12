import clsx from "clsx";
import type { ReactNode } from "react";
import { Count } from "@/components/ui/count";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Tone } from "@/components/ui/tone";

/** By the table's own width, so that a table in a narrow card or panel drops columns too. */
const HIDE_BELOW = {
  sm: "@max-lg:hidden",
  md: "@max-2xl:hidden",
  lg: "@max-4xl:hidden",
  xl: "@max-6xl:hidden",
};

export interface Column<Row> {
  /** Names it in a `Sort`. */
  key?: string;
  header: string;
  cell: (row: Row) => ReactNode;
  /** Figures go on the right. */
  align?: "right";
  /** Takes the room that is left, and cuts its text to fit. */
  grow?: boolean;
  /** Holds the row's link or button, so its cell must have none of its own. By default the one that grows, else the first. */
  primary?: boolean;
  /** Dropped when the table is narrower than 512, 672, 896 or 1152 px. */
  hideBelow?: keyof typeof HIDE_BELOW;
  sortable?: boolean;
  /** What the header means, on hover. */
  definition?: string;
  className?: string;
}

export interface Sort {
  key: string;
  order: "asc" | "desc";
}

export function cellClass<Row>({ align, grow, hideBelow, className }: Column<Row>): string {
  return clsx(
    "px-2 first:pl-4 last:pr-4",
    align === "right" ? "text-right tabular-nums" : "text-left",
    grow ? "w-full min-w-32 max-w-0 truncate" : "whitespace-nowrap",
    hideBelow && HIDE_BELOW[hideBelow],
    className,
  );
}

type Look = Omit<Column<never>, "header" | "cell">;

export function figureColumn<Row>(header: string, cell: (row: Row) => ReactNode, look?: Look): Column<Row> {
  return { header, cell, align: "right", ...look };
}

export function countColumn<Row>(header: string, countOf: (row: Row) => number | null, look?: Look & { tone?: Tone }) {
  return figureColumn<Row>(header, (row) => <Count value={countOf(row)} tone={look?.tone} />, look);
}

export function timeColumn<Row>(header: string, timeOf: (row: Row) => string, look?: Look) {
  return figureColumn<Row>(header, (row) => <RelativeTime at={timeOf(row)} />, { className: "text-muted", ...look });
}

export const WHEN_COLUMN = timeColumn("When", (row: { at: string }) => row.at);
