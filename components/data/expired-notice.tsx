"use client";

import { LocalTime } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { useActivity } from "@/lib/client/use-activity";
import { useFilters } from "@/lib/client/use-filters";

/** For a page that groups by content, whenever its period reaches back to content that is gone. */
export function ExpiredNotice() {
  const { contentExpiredThrough } = useActivity();
  const { from } = useFilters().period;
  if (!contentExpiredThrough || (from && from > new Date(contentExpiredThrough))) return null;
  return (
    <Notice>
      Commands, paths, rules and hook names up to <LocalTime at={contentExpiredThrough} /> have expired. What happened
      then is still counted, without them.
    </Notice>
  );
}
