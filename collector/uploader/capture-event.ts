import { basename, dirname } from "node:path";
import { contextAt } from "../context";
import { limitNesting } from "../fit-record";
import type { Privacy } from "../privacy";
import type { InboxEvent } from "../spool/inbox";
import type { Captured } from "../spool/outbox";
import type { Session } from "./sessions";
import { settingsRecord } from "./settings-record";

/** A transcript's folder is named after the one that its session was started in, with a dash for each odd character. */
function ancestorNamedBy(transcript: string, dir: string): string | undefined {
  if (dir.replace(/[^a-zA-Z0-9]/g, "-") === basename(dirname(transcript))) return dir;
  return dirname(dir) === dir ? undefined : ancestorNamedBy(transcript, dirname(dir));
}

function noteHook(session: Session, { line: { payload }, cwd }: InboxEvent): void {
  // A session's `cwd` wanders with its shell; settings come from the folder it was started in.
  const isStart =
    payload.hook_event_name === "SessionStart" && ["startup", "resume", "fork"].includes(`${payload.source}`);
  if (cwd && isStart) session.projectDir = cwd;
  // A session that begins with `/clear` takes over a shell that may have wandered already.
  else if (cwd) session.projectDir ??= ancestorNamedBy(`${payload.transcript_path}`, cwd) ?? cwd;
  if (typeof payload.transcript_path === "string" && payload.transcript_path.endsWith(".jsonl")) {
    session.transcript = payload.transcript_path;
  }
}

export const isPrivate = (session: Session, privacy: Privacy) =>
  privacy.excludes(session.privateFolder) || privacy.excludes(session.projectDir);

/** The records that an event gives rise to: itself with its context, after the settings if those are news. */
export function captureEvent(event: InboxEvent, session: Session, privacy: Privacy): Captured[] {
  const isHook = event.via !== "record";
  if (isHook) noteHook(session, event);
  if (privacy.excludes(event.cwd)) session.privateFolder = event.cwd;
  if (isPrivate(session, privacy)) return [];

  const settings = isHook ? settingsRecord(session, event) : null;
  const line = { ...limitNesting(event.line), context: contextAt(event.cwd, event.atMs) };
  const captured = [{ line, folder: event.cwd ?? session.projectDir }];
  return settings ? [{ line: settings, folder: session.projectDir }, ...captured] : captured;
}
