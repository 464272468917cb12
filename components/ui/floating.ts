import { useState } from "react";

/** Under the control that opened it, or wherever it fits. */
export const PLACEMENT = { side: "bottom", align: "start", sideOffset: 4, collisionPadding: 12 } as const;

/** A modal dialog covers the rest of the page, so what opens from inside one is rendered inside it. */
export function usePortal() {
  const [trigger, triggerRef] = useState<HTMLElement | null>(null);
  return { trigger, triggerRef, container: trigger?.closest("dialog") };
}
