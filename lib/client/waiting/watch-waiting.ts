import type { Session, Waiting } from "@/lib/model/api/sessions";
import { getJson } from "../http";

const EVERY_MS = 5000;
const GIVE_UP_MS = 15_000;
const MOST = 100;

export type WaitingSession = Session & { waiting: Waiting };

/** A hidden tab's own timers slow to one a minute. A worker's do not. */
function onEachTick(tick: () => void): () => void {
  const script = new Blob([`setInterval(() => postMessage(null), ${EVERY_MS})`], { type: "text/javascript" });
  const url = URL.createObjectURL(script);
  const worker = new Worker(url);
  worker.onmessage = tick;
  return () => {
    worker.terminate();
    URL.revokeObjectURL(url);
  };
}

/**
 * Reports a person's waiting sessions, or nothing while the server is away, until the returned function is called. It asks
 * on its own, since live updates stop in a hidden tab and can be paused.
 */
export function watchWaiting(person: string, report: (sessions: WaitingSession[] | undefined) => void): () => void {
  let state: "idle" | "asking" | "ended" = "idle";
  const hasEnded = () => state === "ended";

  async function ask(): Promise<void> {
    if (state !== "idle") return;
    state = "asking";
    const query = { person, status: "waiting", limit: MOST } as const;
    const page = await getJson("/api/v1/sessions", query, AbortSignal.timeout(GIVE_UP_MS)).catch(() => null);
    if (hasEnded()) return;
    state = "idle";
    report(page?.items.filter((session): session is WaitingSession => session.waiting !== null));
  }

  const stopTicks = onEachTick(ask);
  document.addEventListener("visibilitychange", ask);
  void ask();
  return () => {
    state = "ended";
    stopTicks();
    document.removeEventListener("visibilitychange", ask);
  };
}
