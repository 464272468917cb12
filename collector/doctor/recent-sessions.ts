import { attempt } from "@/lib/common/errors";
import { knownFolders } from "../follower/followed-folders";
import { changedAtMs, Listings } from "../follower/listings";
import { hasRunHook } from "../follower/stretches";
import { installedAtMs } from "../install/installs";
import { claudeConfigDir } from "../paths";
import { listInbox, readInboxFile } from "../spool/inbox";
import { type Head, headOf } from "../transcripts/head";
import { readSession } from "../uploader/sessions";

export interface RecentSession extends Head {
  sessionId: string;
  transcript: string;
  beganAtMs: number;
  hasRunHook: boolean;
}

const MOST_SESSIONS = 50;

/** With the plugin alone, no install names the folder. */
function foldersToCheck() {
  const [known, path, sinceMs] = [knownFolders(), claudeConfigDir(), installedAtMs()];
  return known.length > 0 || sinceMs === undefined ? known : [{ path, sinceMs }];
}

function sessionsInInbox(): Set<string> {
  const ids = new Set<string>();
  for (const file of listInbox(() => {})) {
    const event = file.via === "record" ? null : readInboxFile(file);
    if (event && "sessionId" in event) ids.add(event.sessionId);
  }
  return ids;
}

/** Those that wrote last come first. One that began before the install may lack the hooks, and is left out. */
export function recentSessions(): RecentSession[] {
  const listings = new Listings();
  const written = foldersToCheck().flatMap((folder) =>
    [...listings.projectDirs(folder)]
      .flatMap((dir) => [...listings.transcriptsIn(dir, folder.sinceMs)])
      .map((transcript) => ({ transcript, sinceMs: folder.sinceMs, atMs: changedAtMs(transcript) })),
  );
  // The uploader notes a session before it takes its events from the inbox, so it is asked second.
  const waiting = sessionsInInbox();
  const sessions: RecentSession[] = [];
  for (const { transcript, sinceMs } of written.sort((a, b) => b.atMs - a.atMs)) {
    const head = attempt(() => headOf(transcript));
    const beganAtMs = Date.parse(head?.timestamp ?? "");
    if (!head?.sessionId || !(beganAtMs >= sinceMs)) continue;
    const { sessionId } = head;
    const ranHook = waiting.has(sessionId) || hasRunHook(readSession(sessionId));
    if (sessions.push({ ...head, sessionId, transcript, beganAtMs, hasRunHook: ranHook }) === MOST_SESSIONS) break;
  }
  return sessions;
}
