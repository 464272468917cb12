"use client";

import { useNow } from "@/lib/client/use-now";
import { formatAgo, formatDateTime, type Time, UNKNOWN } from "@/lib/display/format";

/** "4m ago", kept current, with the exact time on hover. */
export function RelativeTime({ at }: { at: Time | null | undefined }) {
  const nowMs = useNow();
  if (at === null || at === undefined) return <span className="text-muted">{UNKNOWN}</span>;
  return (
    <time dateTime={new Date(at).toISOString()} title={formatDateTime(at)} className="whitespace-nowrap tabular-nums">
      {formatAgo(at, nowMs)}
    </time>
  );
}
