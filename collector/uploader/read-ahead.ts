import { inheritVisits } from "../routing/inherit-visits";
import type { Rule } from "../routing/rule";
import type { Cursor } from "../transcripts/cursor";
import { readVisits } from "../transcripts/session-files";
import type { Session } from "./sessions";

const progress = new WeakMap<Session, { cursors: Record<string, Cursor>; hasInherited: boolean }>();

/** Learns the folders in rows that have yet to be sent. Without an exclusion, it is soon enough to meet them in turn. */
export async function readAhead(session: Session, rule: Rule): Promise<void> {
  if (!rule.hasExclusions || !session.transcript) return;
  const ahead = progress.get(session) ?? { cursors: { ...session.cursors }, hasInherited: false };
  progress.set(session, ahead);
  await readVisits(session.transcript, ahead.cursors, session.visits);
  ahead.hasInherited ||= await inheritVisits(session.transcript, session.visits);
}
