import { useSyncExternalStore } from "react";

const subscribe = () => () => {};

/** False on the server, and in the browser until React has taken over the server's HTML. */
export const useHydrated = (): boolean =>
  useSyncExternalStore(
    subscribe,
    () => true,
    () => false,
  );
