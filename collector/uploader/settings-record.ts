import { attempt } from "@/lib/common/errors";
import type { CollectorEvent } from "@/lib/model/collector-event";
import type { RecordLine } from "@/lib/model/record";
import { contextAt } from "../context";
import { shortHash } from "../identity";
import { snapshotSettings } from "../snapshot";
import type { InboxEvent } from "../spool/inbox";
import type { Session } from "./sessions";

/** Between these events, files are read again only this often. */
const ALWAYS_AFTER = new Set<unknown>(["SessionStart", "ConfigChange", "UserPromptSubmit"]);
const RECHECK_MS = 2000;

const checkedAtMs = new WeakMap<Session, number>();

/** The rules and hooks in force at an event, if they are news for its session. It bears the event's time. */
export function settingsRecord(session: Session, { line, atMs }: InboxEvent, period: number): RecordLine | null {
  const { projectDir } = session;
  // What was sent in an earlier period may have gone to another server, or nowhere.
  const settings = session.settings?.period === period ? session.settings : undefined;
  const name = line.payload.hook_event_name;
  const isDue = ALWAYS_AFTER.has(name) || performance.now() - (checkedAtMs.get(session) ?? -Infinity) > RECHECK_MS;
  if (!projectDir || (settings && !isDue)) return null;
  checkedAtMs.set(session, performance.now());

  const snapshot = attempt(() => snapshotSettings(projectDir));
  if (!snapshot) return null;
  const hash = shortHash(JSON.stringify(snapshot));
  // Hooks can be written out of order, and the snapshot must not be later than the session's start.
  const isCovered = settings?.hash === hash && (name !== "SessionStart" || settings.atMs <= atMs);
  if (isCovered) return null;
  session.settings = { hash, atMs, period };
  const payload: CollectorEvent = { type: "settings", session_id: session.id, snapshot };
  return {
    id: shortHash(hash + atMs),
    at: line.at,
    source: "collector",
    context: contextAt(projectDir, atMs),
    payload,
  };
}
