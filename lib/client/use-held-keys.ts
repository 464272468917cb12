import { useEffect, useEffectEvent, useState } from "react";
import type { KeyHandlers } from "./use-hotkeys";

/** Gives handlers that keep their keys while `hold` is true. The keys then act in order, each on the result of the last. */
export function useHeldKeys(hold: boolean, handlers: KeyHandlers): KeyHandlers {
  const [held, setHeld] = useState<string[]>([]);
  const press = useEffectEvent((key: string) => handlers[key]?.());
  useEffect(() => {
    const [next, ...rest] = held;
    if (hold || next === undefined) return;
    press(next);
    setHeld(rest);
  }, [hold, held]);

  if (!hold) return handlers;
  const keep = (key: string) => () => setHeld((keys) => [...keys, key]);
  return Object.fromEntries(Object.entries(handlers).map(([key, handler]) => [key, handler && keep(key)]));
}
