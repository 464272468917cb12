import { useEffectEvent, useLayoutEffect } from "react";

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

export type KeyHandlers = Record<string, (() => void) | undefined>;

/** Binds plain keys by `KeyboardEvent.key`. None fires while typing, with Ctrl, Alt or Cmd, or behind a dialog or popover. */
export function useHotkeys(handlers: KeyHandlers): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const handler = handlers[event.key];
    if (!handler || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest(TYPING)) return;
    if (document.querySelector("dialog:modal, [role=dialog]")) return;
    event.preventDefault();
    handler();
  });
  // Before the paint, or a key that is pressed as soon as a page shows is lost.
  useLayoutEffect(() => {
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);
}
