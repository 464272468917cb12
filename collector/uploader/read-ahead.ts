import { setTimeout as sleep } from "node:timers/promises";
import { inheritVisits } from "../routing/inherit-visits";
import type { RoutingRule } from "../routing/rule";
import type { InboxEvent } from "../spool/inbox";
import type { Cursor } from "../transcripts/cursor";
import { findForkParents } from "../transcripts/fork-parents";
import { readVisits } from "../transcripts/session-files";
import type { Session } from "./sessions";

const progress = new WeakMap<Session, { cursors: Record<string, Cursor>; hasInherited: boolean }>();

/** Learns the folders in rows that have yet to be sent. Without an exclusion, it is soon enough to meet them in turn. */
export async function readAhead(session: Session, rule: RoutingRule): Promise<void> {
  if (!rule.hasExclusions || !session.transcript) return;
  const ahead = progress.get(session) ?? { cursors: { ...session.cursors }, hasInherited: false };
  progress.set(session, ahead);
  await readVisits(session.transcript, ahead.cursors, session.visits);
  ahead.hasInherited ||= await inheritVisits(session.transcript, session.visits);
}

const FORK_PATIENCE_MS = 3000;

/** Only its transcript tells whose fork a session is, and that is written just after the first prompt's hook. */
export async function awaitForkTranscript(
  session: Session,
  { line, atMs }: InboxEvent,
  rule: RoutingRule,
): Promise<void> {
  if (!session.isNewFork || line.payload.hook_event_name !== "UserPromptSubmit") return;
  session.isNewFork = false;
  if (!rule.hasExclusions || !session.transcript) return;
  const deadline = performance.now() + FORK_PATIENCE_MS - Math.max(0, Date.now() - atMs);
  while (performance.now() < deadline && (await findForkParents(session.transcript, Infinity)).transcripts.size === 0) {
    await sleep(100);
  }
}
