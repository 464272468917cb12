import type { SessionPageData } from "@/lib/model/session-page-data";
import type { Queryable } from "@/lib/server/db";
import { requireContent, type Viewer } from "@/lib/server/team";
import { readSharing } from "@/lib/server/team/sharing";
import { getSession } from "../sessions/get-session";
import { getChanges } from "./get-changes";

/** About a screen of folded turns. It exceeds what a session may have to open unfolded, so no row moves later. */
const OPENING_SPANS = 250;

export async function getPageData(
  db: Queryable,
  viewer: Viewer,
  sessionId: string,
  { withSpans }: { withSpans: boolean },
): Promise<SessionPageData | undefined> {
  const session = await getSession(db, viewer, sessionId, new Date());
  if (!session) return undefined;
  const header = { session, sharing: await readSharing(db, viewer, sessionId), isOwner: viewer.role === "owner" };
  if (!withSpans || !session.readable) return header;
  await requireContent(db, viewer, sessionId);
  return { ...header, timeline: await getChanges(db, sessionId, "", OPENING_SPANS) };
}
