import type { ReactNode } from "react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { LocalTime } from "@/components/ui/local-time";
import { useViewParams } from "@/lib/client/timeline/use-view-params";
import { digits } from "@/lib/common/wording";
import { formatClock, formatCount } from "@/lib/display/format";
import type { ChangedFile } from "@/lib/model/api/changes";
import { lineCountsLabel } from "@/lib/model/change-labels";

const ROWS_AT_ONCE = 50;

export const ROW = "flex min-h-8 flex-wrap items-center gap-x-3 px-3 py-1";

interface GroupProps<Item> {
  title: string;
  aside?: ReactNode;
  items: Item[];
  children: (item: Item, index: number) => ReactNode;
}

/** A titled list, which is left out when empty. */
export function Group<Item>({ title, aside, items, children }: GroupProps<Item>) {
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  if (items.length === 0) return null;
  return (
    <section className="flex min-w-0 flex-col gap-1.5">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 className="font-medium">{title}</h2>
        <span className="text-muted text-xs">{aside}</span>
      </div>
      <ul aria-label={title} className="divide-y rounded-md border">
        {items.slice(0, limit).map(children)}
      </ul>
      {items.length > limit && (
        <Button variant="ghost" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more of {formatCount(items.length)}
        </Button>
      )}
    </section>
  );
}

export function LineCounts(counts: Pick<ChangedFile, "added" | "removed">) {
  const { added, removed } = counts;
  if (added === null || removed === null) return <span className="text-muted text-xs">{lineCountsLabel(counts)}</span>;
  return (
    <span className="whitespace-nowrap font-mono text-xs tabular-nums">
      <span className="text-ok">+{digits(added)}</span> <span className="text-failed">−{digits(removed)}</span>
    </span>
  );
}

/** The time of a call, which opens its panel. */
export function CallLink({ spanId, at }: { spanId: string | null; at: string }) {
  const [, setParams] = useViewParams();
  const time = <LocalTime at={at} format={formatClock} />;
  if (spanId === null) return <span className="text-muted text-xs tabular-nums">{time}</span>;
  return (
    <button
      type="button"
      className="link min-h-6 shrink-0 text-xs tabular-nums"
      onClick={() => setParams({ span: spanId }, { history: "push" })}
    >
      <span className="sr-only">Open the call at </span>
      {time}
    </button>
  );
}
