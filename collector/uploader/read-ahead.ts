import type { Rule } from "../routing/rule";
import type { Cursor } from "../transcripts/cursor";
import { readVisits } from "../transcripts/session-files";
import type { Session } from "./sessions";

const cursorsAhead = new WeakMap<Session, Record<string, Cursor>>();

/** Learns the folders in rows that have yet to be sent. Without an exclusion, it is soon enough to meet them in turn. */
export async function readAhead(session: Session, rule: Rule): Promise<void> {
  if (!rule.hasExclusions || !session.transcript) return;
  const cursors = cursorsAhead.get(session) ?? { ...session.cursors };
  cursorsAhead.set(session, cursors);
  await readVisits(session.transcript, cursors, session.visits);
}
