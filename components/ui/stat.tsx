import clsx from "clsx";
import { ArrowDownRight, ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import { formatChange } from "@/lib/display/format";
import { Link } from "./link";
import { Term } from "./tooltip";

interface DeltaProps {
  current: number | null | undefined;
  previous: number | null | undefined;
  /** The direction that is good news. Without one the change is grey. */
  good?: "up" | "down";
}

/** The change from the previous period, or nothing where there is none to compare with. */
function Delta({ current, previous, good }: DeltaProps) {
  if (current == null || previous == null || previous === 0) return null;
  if (current === previous) return <span className="text-muted text-xs">No change</span>;
  const direction = current > previous ? "up" : "down";
  const Icon = direction === "up" ? ArrowUpRight : ArrowDownRight;
  const color = good === undefined ? "text-muted" : good === direction ? "text-ok" : "text-failed";
  return (
    <span
      title="Against the previous period"
      className={clsx("relative inline-flex items-center font-medium text-xs tabular-nums", color)}
    >
      <Icon className="size-3.5" />
      <span className="sr-only">{direction} </span>
      {formatChange(current, previous)}
    </span>
  );
}

interface Props {
  label: string;
  value: ReactNode;
  /** Shown on hover or focus of the label. */
  definition?: ReactNode;
  delta?: DeltaProps;
  /** A line under the figure. */
  note?: ReactNode;
  /** The rows behind the figure. */
  href?: string;
}

/** One headline figure. It belongs in a <StatRow>. */
export function Stat({ label, value, definition, delta, note, href }: Props) {
  const figure = "font-semibold text-2xl tabular-nums tracking-tight";
  return (
    <div className="min-w-0 flex-1 basis-36 bg-card px-4 py-3">
      <dt className="text-muted text-xs">
        <Term definition={definition}>{label}</Term>
      </dt>
      <dd className="mt-1 flex flex-wrap items-baseline gap-x-2">
        {href ? (
          <Link href={href} className={clsx(figure, "hover:text-accent")}>
            {value}
          </Link>
        ) : (
          <div className={figure}>{value}</div>
        )}
        {delta && <Delta {...delta} />}
      </dd>
      {note && <dd className="text-muted text-xs">{note}</dd>}
    </div>
  );
}

export function StatRow({ children }: { children: ReactNode }) {
  return <dl className="flex flex-wrap gap-px overflow-hidden rounded-md border bg-border">{children}</dl>;
}
