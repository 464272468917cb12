import { basename, dirname } from "node:path";
import { textOf } from "@/lib/sources/fields";
import { contextAt } from "../context";
import { limitNesting } from "../fit-record";
import { LEAD_MS, noteHookInStretches } from "../follower/stretches";
import type { Captured, RoutingRule } from "../routing/rule";
import { noteVisit } from "../routing/visits";
import type { InboxEvent } from "../spool/inbox";
import type { Session } from "./sessions";
import { settingsRecord } from "./settings-record";

/** A transcript's folder is named after the one that its session was started in, with a dash for each odd character. */
function ancestorNamedBy(transcript: string, dir: string): string | undefined {
  if (dir.replace(/[^a-zA-Z0-9]/g, "-") === basename(dirname(transcript))) return dir;
  return dirname(dir) === dir ? undefined : ancestorNamedBy(transcript, dirname(dir));
}

/** A session's `cwd` wanders with its shell; settings come from the folder it was started in. */
function noteProject(session: Session, { line: { payload }, cwd }: InboxEvent): void {
  const isStart =
    payload.hook_event_name === "SessionStart" && ["startup", "resume", "fork"].includes(`${payload.source}`);
  if (cwd && isStart) session.projectDir = cwd;
  // A session that begins with `/clear` takes over a shell that may have wandered already.
  else if (cwd) session.projectDir ??= ancestorNamedBy(`${payload.transcript_path}`, cwd) ?? cwd;
}

/** Notes what a hook's event tells of its session's rows: where they are, and whether the clock misdates them. */
export function noteHook(session: Session, { line: { payload }, atMs }: InboxEvent, rule: RoutingRule): void {
  noteHookInStretches(session, payload, atMs, rule);
  if (typeof payload.transcript_path === "string" && payload.transcript_path.endsWith(".jsonl")) {
    session.transcript = payload.transcript_path;
  }
  if (payload.hook_event_name === "SessionStart" && payload.source === "fork") session.isNewFork = true;
  const period = rule.periodOfEvent(atMs);
  session.firstPeriod ??= period;
  if (period > rule.periodAt(atMs, session.earlyStart)) session.earlyStart = { fromMs: atMs - LEAD_MS, period };
}

function noteFolders(session: Session, { line: { payload }, cwd, atMs }: InboxEvent): void {
  for (const folder of [cwd, textOf(payload.new_cwd), textOf(payload.project_dir)]) {
    if (folder && !(folder in session.visits)) session.enteredAtMs = Math.max(session.enteredAtMs ?? 0, atMs);
    noteVisit(session.visits, folder, atMs);
  }
}

/** The records that an event gives rise to: itself with its context, after the settings if those are news. */
export function captureEvent(event: InboxEvent, session: Session, rule: RoutingRule): Captured[] {
  const { cwd, atMs } = event;
  const isHook = event.via !== "record";
  if (isHook) noteProject(session, event);
  noteFolders(session, event);
  // A wrapped hook runs on after an uninstall, and can outlast a change of connection, so its time decides.
  const period = isHook ? rule.periodOfEvent(atMs) : rule.periodOfRecent(atMs, session.earlyStart);
  session.firstPeriod ??= period;
  const origin = {
    periods: [period],
    folder: cwd ?? session.projectDir,
    afterMs: Math.max(session.enteredAtMs ?? 0, atMs),
  };
  const settings = isHook ? settingsRecord(session, event, period) : null;
  const line = { ...limitNesting(event.line), context: contextAt(cwd, atMs) };
  return (settings ? [settings, line] : [line]).map((record) => ({ line: record, ...origin }));
}
