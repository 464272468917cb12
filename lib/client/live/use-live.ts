import { focusManager, useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { withParams } from "@/lib/model/api/url";
import { createRefresher } from "./refresher";

export type LiveState = "connecting" | "live" | "paused" | "offline";

const RECONNECT_MS = 2000;
/** Statuses age, and sessions are deleted or shared, without any event. */
const REFRESH_EVERY_MS = 60_000;
const EVERYTHING = { sessionIds: null };

const subscribeToVisibility = (notify: () => void) => focusManager.subscribe(notify);
const isVisible = () => focusManager.isFocused();

/** Keeps the page current. A hidden tab holds no connection, as a browser allows only six to a server. */
export function useLive(paused: boolean): { state: LiveState; currentAtMs: number | null } {
  const client = useQueryClient();
  const refresh = useMemo(() => createRefresher(client), [client]);
  const visible = useSyncExternalStore(subscribeToVisibility, isVisible, () => true);
  const [state, setState] = useState<LiveState>("connecting");
  const [currentAtMs, setCurrentAtMs] = useState<number | null>(null);
  const missedSome = useRef(false);

  useEffect(() => {
    if (paused || !visible) {
      missedSome.current = true;
      return;
    }
    let source: EventSource;
    let retry: ReturnType<typeof setTimeout> | undefined;
    const timer = setInterval(() => refresh(EVERYTHING), REFRESH_EVERY_MS);
    const noteIfCurrent = () => missedSome.current || setCurrentAtMs(Date.now());

    function connect() {
      // A page's data is as old as the page, however long its scripts took. After a gap it is all fetched again.
      const behindMs = missedSome.current ? undefined : Math.round(performance.now());
      source = new EventSource(withParams("/api/v1/live", { behindMs }));
      source.onmessage = (message) => refresh(JSON.parse(message.data));
      source.onopen = () => {
        if (missedSome.current) refresh(EVERYTHING);
        missedSome.current = false;
        setState("live");
      };
      // The browser gives up for good on a proxy's 502, so reconnecting is done here. The server ends each stream
      // after a while, so only a second failure in a row means that it is away.
      source.onerror = () => {
        source.close();
        noteIfCurrent();
        if (missedSome.current) setState("offline");
        retry = setTimeout(connect, missedSome.current ? RECONNECT_MS : 0);
        missedSome.current = true;
      };
    }
    connect();
    return () => {
      noteIfCurrent();
      source.close();
      clearTimeout(retry);
      clearInterval(timer);
    };
  }, [paused, visible, refresh]);

  return { state: paused ? "paused" : state, currentAtMs };
}
