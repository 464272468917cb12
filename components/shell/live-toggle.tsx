"use client";

import clsx from "clsx";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { type LiveState, useLive } from "@/lib/client/live/use-live";
import { formatMinute } from "@/lib/display/format";

const LOOKS: Record<LiveState, { label: string; dot: string }> = {
  connecting: { label: "Connecting", dot: "bg-border-strong" },
  live: { label: "Live", dot: "bg-ok" },
  paused: { label: "Paused", dot: "bg-waiting" },
  offline: { label: "Offline", dot: "bg-failed" },
};

/** Runs the live updates, says how fresh the page is, and pauses them. */
export function LiveToggle() {
  const [paused, setPaused] = useState(false);
  const { state, currentAtMs } = useLive(paused);
  const { label, dot } = LOOKS[state];
  const isBehind = state === "paused" || state === "offline";
  return (
    <Button
      variant="ghost"
      size="sm"
      title={paused ? "Resume live updates" : "Pause live updates"}
      onClick={() => setPaused(!paused)}
    >
      <span className={clsx("size-1.5 rounded-full", dot)} />
      {label}
      {isBehind && currentAtMs !== null && (
        <span className="font-normal tabular-nums">{formatMinute(currentAtMs)}</span>
      )}
    </Button>
  );
}
