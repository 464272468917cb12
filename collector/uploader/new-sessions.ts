import { MINUTE_MS } from "@/lib/common/time";
import { textOf } from "@/lib/sources/fields";
import { LEAD_MS } from "../follower/stretches";
import { latestOf, readHistory } from "../routing/history";
import { type InboxEvent, listInbox, readInboxFile } from "../spool/inbox";

/** A look reads the whole folder, so the pause after it keeps looking to a tenth of the time. */
const PAUSE_PER_LOOK = 9;

/** Otherwise a plugin's event changes what the events after it count for. */
function recordsEverywhere(): boolean {
  const { recipient, removedFrom = [] } = latestOf(readHistory());
  return recipient !== null && removedFrom.length === 0;
}

/**
 * The sessions that begin while a backlog is taken, and may go ahead of it. A session's events must keep their order,
 * and a fork must follow its parent, so only one that starts from nothing can.
 */
export class NewSessions {
  private readonly fromMs = Date.now() - MINUTE_MS;
  private readonly ids = new Set<string>();
  private nextLookMs = 0;

  constructor(private readonly stayAlive: () => void) {}

  /** Their waiting events in order, if the backlog has got no further than `reachedMs` and a look is due. */
  *events(reachedMs: number): Generator<InboxEvent> {
    const startMs = performance.now();
    if (reachedMs >= this.fromMs || startMs < this.nextLookMs || !recordsEverywhere()) return;
    const files = [...listInbox(this.stayAlive, this.fromMs)];
    // A start need not be the first file of its session, so all are read before any is given.
    const sessionIds = files.map((file) => {
      const event = readInboxFile(file);
      if (!event || "problem" in event) return "";
      if (this.beginsSession(event)) this.ids.add(event.sessionId);
      return event.sessionId;
    });
    this.nextLookMs = performance.now() + PAUSE_PER_LOOK * (performance.now() - startMs);
    for (const file of files.filter((_, index) => this.ids.has(sessionIds[index] ?? ""))) {
      const event = readInboxFile(file);
      if (!event || "problem" in event) return;
      yield event;
    }
  }

  private beginsSession({ line: { payload }, atMs }: InboxEvent): boolean {
    const isFresh =
      payload.hook_event_name === "SessionStart" && ["startup", "clear"].includes(textOf(payload.source) ?? "");
    return isFresh && atMs >= this.fromMs + LEAD_MS;
  }
}
