"use client";

import { createContext, type ReactNode, useContext, useEffect, useSyncExternalStore } from "react";
import { rememberInCookie } from "./cookie";
import { localTimeZone, TIME_ZONE_COOKIE } from "./time-zone";

/** When the server rendered the page, and the zone that it took for the viewer's. Hydration must use the same. */
export interface ServerClock {
  nowMs: number;
  timeZone: string;
}

const Clock = createContext<ServerClock | null>(null);

export const useServerClock = (): ServerClock | null => useContext(Clock);

export function ServerClockProvider({ clock, children }: { clock: ServerClock; children: ReactNode }) {
  useEffect(() => {
    if (clock.timeZone !== localTimeZone()) rememberInCookie(TIME_ZONE_COOKIE, localTimeZone());
  }, [clock.timeZone]);
  return <Clock value={clock}>{children}</Clock>;
}

const subscribe = () => () => {};

/** The viewer's. */
export function useTimeZone(): string {
  const clock = useServerClock();
  return useSyncExternalStore(subscribe, localTimeZone, () => clock?.timeZone ?? localTimeZone());
}
