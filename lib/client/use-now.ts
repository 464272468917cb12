import { useSyncExternalStore } from "react";
import { useServerClock } from "./server-clock";

const TICK_MS = 15_000;
const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;

function subscribe(listener: () => void) {
  listeners.add(listener);
  timer ??= setInterval(() => {
    for (const notify of listeners) notify();
  }, TICK_MS);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}

const tickAt = (atMs: number) => Math.floor(atMs / TICK_MS) * TICK_MS;
const currentTick = () => tickAt(Date.now());

/** The time in milliseconds, moving on every 15 seconds. One timer serves the whole page. */
export function useNow(): number {
  const clock = useServerClock();
  return useSyncExternalStore(subscribe, currentTick, () => tickAt(clock?.nowMs ?? Date.now()));
}
