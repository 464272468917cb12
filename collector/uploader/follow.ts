import { codeOf, messageOf } from "@/lib/common/errors";
import { inheritStretches, screenRows } from "../follower/stretches";
import { log } from "../log";
import type { RoutingRule } from "../routing/rule";
import { isSpoolFull } from "../spool/status";
import { readTranscript, type Slice } from "../transcripts/read-transcript";
import { filesOfSession } from "../transcripts/session-files";
import { BATCH_BYTES } from "./batch-size";
import type { RecordSender } from "./record-sender";
import type { Session } from "./sessions";

function reportUnreadable(path: string, error: unknown): void {
  // A transcript appears only with the first prompt, and never when history is switched off.
  if (codeOf(error) !== "ENOENT") log(`Cannot read ${path}: ${messageOf(error)}.`);
}

async function* newSlices(session: Session, rule: RoutingRule): AsyncGenerator<[string, Slice]> {
  const periodAt = (atMs: number) => rule.periodAt(atMs, session.earlyStart);
  const options = { periodAt, visits: session.visits, chunkBytes: BATCH_BYTES };
  for (const path of session.transcript ? filesOfSession(session.transcript, reportUnreadable) : []) {
    try {
      for await (const slice of readTranscript(path, session.cursors[path], options)) yield [path, slice];
    } catch (error) {
      reportUnreadable(path, error);
    }
  }
}

/** Delivers what a session's transcripts have gained, for as long as `goesOn`. False if it stopped before their end. */
export async function follow(
  session: Session,
  sender: RecordSender,
  rule: RoutingRule,
  goesOn: () => boolean,
): Promise<boolean> {
  for await (const [path, { entries, cursor }] of newSlices(session, rule)) {
    // Unlike events, rows can wait where they are.
    if (isSpoolFull() && sender.failure) return false;
    await inheritStretches(session, rule);
    const rows = screenRows(entries, session, rule);
    if (!rows) return true;
    await sender.deliver(rows.filter((entry) => !rule.wasUnrecorded(entry, path)));
    session.cursors[path] = cursor;
    if (!goesOn()) return false;
  }
  return true;
}
