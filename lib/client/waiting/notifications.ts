import { attempt } from "@/lib/common/errors";
import type { ProjectName } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { whereLabel } from "@/lib/display/sessions/title";
import { describeWait } from "@/lib/display/sessions/waiting";
import type { WaitingSession } from "./watch-waiting";

const CHOICE_KEY = "hookscope-notify";

export type NotifyState = "on" | "off" | "blocked" | "unavailable";

/** The choice belongs to the browser, as its permission does. */
export function notifyState(): NotifyState {
  if (!window.isSecureContext || !("Notification" in window)) return "unavailable";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && attempt(() => localStorage.getItem(CHOICE_KEY)) ? "on" : "off";
}

export async function toggleNotifications(): Promise<void> {
  if (notifyState() === "on") localStorage.removeItem(CHOICE_KEY);
  else if ((await Notification.requestPermission()) === "granted") localStorage.setItem(CHOICE_KEY, "on");
}

/** A late report can give a wait its call, or move its start, but not both. */
const isSameWait = (a: WaitingSession, b: WaitingSession) =>
  a.id === b.id &&
  (a.waiting.since === b.waiting.since || (a.waiting.spanId !== null && a.waiting.spanId === b.waiting.spanId));

/** Of all open tabs, the one that gets the session's lock notifies, and keeps the lock for as long as the wait lasts. */
function notifyOnce(session: WaitingSession, open: (href: string) => void, projectName: ProjectName): () => void {
  const { id, waiting } = session;
  const tag = `waiting ${id} ${waiting.spanId ?? waiting.since}`;
  let end = () => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  void navigator.locks.request(tag, { ifAvailable: true }, async (lock) => {
    if (!lock) return;
    const body = `${describeWait(waiting)}\n${whereLabel({ project: session.project, sessionTitle: session.title }, projectName)}`;
    // Chrome on Android refuses this outside a service worker.
    const notification = attempt(() => new Notification("Claude Code is waiting", { body, tag }));
    notification?.addEventListener("click", () => {
      window.focus();
      open(sessionHref(id, waiting.spanId));
      notification.close();
    });
    await ended;
    notification?.close();
  });
  return end;
}

/** Give it each list of waiting sessions. Those in the first are no news to someone who has just opened the page. */
export function createNotifier(
  open: (href: string) => void,
  projectName: ProjectName,
): (sessions: WaitingSession[]) => void {
  let known: { session: WaitingSession; end?: () => void }[] | undefined;
  return (sessions) => {
    const notifies = known !== undefined && notifyState() === "on";
    const next = sessions.map((session) => {
      const before = known?.find((other) => isSameWait(other.session, session));
      return { session, end: before || !notifies ? before?.end : notifyOnce(session, open, projectName) };
    });
    for (const { end } of known ?? []) if (!next.some((wait) => wait.end === end)) end?.();
    known = next;
  };
}
