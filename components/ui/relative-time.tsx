"use client";

import { useHydrated } from "@/lib/client/use-hydrated";
import { useNow } from "@/lib/client/use-now";
import { formatAgo, formatDateTime, type Time, UNKNOWN } from "@/lib/display/format";

/** "4m ago", kept current, with the exact time on hover. */
export function RelativeTime({ at }: { at: Time | null | undefined }) {
  const nowMs = useNow();
  // The server counts days in its own zone, so its text is replaced.
  const key = String(useHydrated());
  if (at === null || at === undefined) return <span className="text-muted">{UNKNOWN}</span>;
  return (
    <time
      key={key}
      suppressHydrationWarning
      dateTime={new Date(at).toISOString()}
      title={formatDateTime(at)}
      className="whitespace-nowrap tabular-nums"
    >
      {formatAgo(at, nowMs)}
    </time>
  );
}
