"use client";

import { Bell, BellOff, BellRing } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { type NotifyState, notifyState, toggleNotifications } from "@/lib/client/waiting/notifications";
import { useWaitingSignals } from "@/lib/client/waiting/use-waiting";

const LABEL = "Notify me when a session of mine waits";
const LOOKS = {
  off: { icon: Bell, label: LABEL },
  on: { icon: BellRing, label: LABEL },
  blocked: { icon: BellOff, label: "Notifications are blocked. Allow them in the browser's settings for this site." },
  unavailable: { icon: BellOff, label: "Notifications need HTTPS or localhost, and a browser that has them." },
};

/** Runs the tab's count of waiting sessions, and turns notifications of them on and off. */
export function NotifyToggle() {
  useWaitingSignals();
  const [state, setState] = useState<NotifyState>("off");
  useEffect(() => {
    const read = () => setState(notifyState());
    const leaving = new AbortController();
    // Another tab, or the browser's settings, may have changed it.
    for (const event of ["storage", "focus"]) window.addEventListener(event, read, { signal: leaving.signal });
    read();
    return () => leaving.abort();
  }, []);
  const isUsable = state === "on" || state === "off";
  return (
    <IconButton
      {...LOOKS[state]}
      size="sm"
      aria-pressed={state === "on"}
      aria-disabled={!isUsable}
      className="ml-auto aria-pressed:text-accent"
      onClick={() => isUsable && toggleNotifications().finally(() => setState(notifyState()))}
    />
  );
}
