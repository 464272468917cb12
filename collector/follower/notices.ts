import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { namesIn, readText, writePrivate } from "../files";
import { shortHash } from "../identity";
import { noticesDir } from "../paths";
import type { RoutingRule } from "../routing/rule";
import { headOf } from "../transcripts/head";
import { readVisits } from "../transcripts/session-files";
import type { Session, Sessions } from "../uploader/sessions";

/** Asks the uploader to read a transcript. A notice holds only its path, and two followers leave the same one. */
export const leaveNotice = (transcript: string) =>
  writePrivate(join(noticesDir(), `${shortHash(transcript)}.notice`), transcript, { fsync: false });

export const listNotices = () =>
  [...namesIn(noticesDir())].filter((name) => name.endsWith(".notice")).map((name) => join(noticesDir(), name));

/** A prompt can be so long that the head of its file names no folder. */
async function firstFolderOf(transcript: string): Promise<string | undefined> {
  const visits = {};
  await readVisits(transcript, {}, visits);
  return Object.keys(visits)[0];
}

async function sessionOf(transcript: string, sessions: Sessions, rule: RoutingRule): Promise<Session | undefined> {
  const { sessionId, cwd, timestamp } = attempt(() => headOf(transcript)) ?? {};
  if (!sessionId) return undefined;
  const session = sessions.active(sessionId);
  if (!session.transcript) {
    // Without its folder nothing says whether it may be recorded. The rows that name one bring another notice.
    session.projectDir = cwd ?? (await firstFolderOf(transcript));
    if (!session.projectDir) return undefined;
    session.firstPeriod ??= rule.periodAt(Date.parse(timestamp ?? ""));
    session.stretches = [{ afterMs: 0 }];
  }
  if (!session.transcript || !existsSync(session.transcript)) session.transcript = transcript;
  return session;
}

/** Opens the sessions that a follower has found, as an event of theirs would. Returns how many there were. */
export async function takeNotices(sessions: Sessions, readRule: () => RoutingRule): Promise<number> {
  const notices = listNotices();
  for (const notice of notices) {
    const session = await sessionOf(readText(notice) ?? "", sessions, readRule());
    if (session) sessions.save(session);
    rmSync(notice, { force: true });
  }
  return notices.length;
}
