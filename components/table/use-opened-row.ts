import { type RefObject, useEffect, useRef } from "react";

/**
 * Gives the focus back to the row that was opened when Back returns to its list, so that `j` and `k` go on from there.
 * The row is noted in the list's own history entry, so a new visit starts at the top.
 */
export function useOpenedRow(label: string, body: RefObject<HTMLElement | null>, keys: string[]) {
  const field = `opened:${label}`;
  const isRestored = useRef(false);
  useEffect(() => {
    const index = isRestored.current ? -1 : keys.indexOf(window.history.state?.[field]);
    if (index < 0) return;
    isRestored.current = true;
    body.current?.children[index]?.querySelector<HTMLElement>("[data-opener]")?.focus();
  });
  return (key: string) => {
    isRestored.current = true;
    window.history.replaceState({ ...window.history.state, [field]: key }, "");
  };
}
