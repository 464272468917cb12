"use client";

import { Notice } from "@/components/ui/notice";
import { useActivity } from "@/lib/client/use-activity";
import { counted } from "@/lib/common/wording";

/** For a page whose rows an upgrade may have yet to derive. */
export function RebuildNotice() {
  const { rebuilding } = useActivity();
  if (!rebuilding) return null;
  return (
    <Notice tone="waiting">
      Hookscope is deriving {counted(rebuilding, "session")} again. Until it is done, calls may be missing here.
    </Notice>
  );
}
