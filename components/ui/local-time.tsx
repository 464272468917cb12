"use client";

import clsx from "clsx";
import { useHydrated } from "@/lib/client/use-hydrated";
import { formatDateTime, type Time } from "@/lib/display/format";

interface Props {
  at: Time;
  format?: (at: Time) => string;
  className?: string;
}

/** A time that the server may render. It does not know the viewer's zone, so its text only holds the place. */
export function LocalTime({ at, format = formatDateTime, className }: Props) {
  const hydrated = useHydrated();
  if (!hydrated) {
    return (
      <span key="placeholder" suppressHydrationWarning className={clsx("invisible", className)}>
        {format(at)}
      </span>
    );
  }
  return (
    <span title={format === formatDateTime ? undefined : formatDateTime(at)} className={className}>
      {format(at)}
    </span>
  );
}
