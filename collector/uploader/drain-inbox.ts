import { rmSync, statSync } from "node:fs";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { attempt } from "@/lib/common/errors";
import { LEAD_MS } from "../follower/stretches";
import { noteInstalled, noteRecordingIn } from "../routing/history";
import { type InboxEvent, type InboxFault, inboxPath, listInbox, readInboxFile } from "../spool/inbox";
import { RecentFiles } from "../spool/recent-files";
import { setAsideFile } from "../spool/unreadable";
import { BATCH_BYTES, BATCH_RECORDS } from "./batch-size";
import { captureEvent, noteHook } from "./capture-event";
import { isAlive, type Lease } from "./lease";
import { NewSessions } from "./new-sessions";
import { awaitForkTranscript } from "./read-ahead";
import type { RecordSender } from "./record-sender";
import type { Sessions } from "./sessions";

/** How long a half-written file may stay unchanged, while its hook runs and after it has gone. */
const PATIENCE_MS = { running: 30_000, gone: 2000 };
const LONG_RUN_EVENTS = 5000;

/** A plugin that is left enabled goes on recording after an uninstall, as it does without an install. */
function notePlugin(batch: InboxEvent[]): void {
  const event = batch.find(({ via }) => via === "plugin");
  if (!event) return;
  noteRecordingIn(`${event.line.payload.transcript_path}`, event.atMs - LEAD_MS);
  // This comes second, since the event counts from the first period of its connection.
  noteInstalled();
}

function* inBatches(events: Iterable<InboxEvent>): Generator<InboxEvent[]> {
  let batch: InboxEvent[] = [];
  let bytes = 0;
  for (const event of events) {
    bytes += event.bytes;
    if (batch.push(event) < BATCH_RECORDS && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Turns the hooks' files into records. A file is deleted only when its record is safe. */
export class InboxDrain {
  /** Half-written files, with their size and when they were first seen at it. */
  private incomplete = new Map<string, { bytes: number; sinceMs: number }>();
  private readonly recentFiles = new RecentFiles();

  constructor(private readonly lease: Lease) {}

  get incompleteCount(): number {
    return this.incomplete.size;
  }

  /** Takes the files that are there now, and returns how many events they held. */
  async run(sender: RecordSender, sessions: Sessions): Promise<number> {
    const stayAlive = () => this.lease.renew();
    const faults: InboxFault[] = [];
    const newSessions = new NewSessions(stayAlive);
    // A later hook may use such a name again, and its file would then be out of turn.
    const takenAhead = new Set<string>();
    function* waiting(): Generator<InboxEvent> {
      for (const file of listInbox(stayAlive)) {
        const event = takenAhead.has(file.name) ? null : readInboxFile(file);
        if (event && "problem" in event) faults.push(event);
        else if (event) yield event;
      }
    }
    let count = 0;
    for (const batch of inBatches(waiting())) {
      await this.deliver(batch, sender, sessions);
      // One batch at a time, so that the copies on either side of the backlog's last batch still meet.
      const [ahead = []] = inBatches(newSessions.events(batch.at(-1)?.atMs ?? Infinity));
      if (ahead.length > 0) await this.deliver(ahead, sender, sessions);
      for (const { name } of ahead) takenAhead.add(name);
      count += batch.length + ahead.length;
      await yieldToOthers();
      if (this.lease.signal.aborted) return count;
    }
    this.judge(faults);
    // What came during a long run must be taken before the transcripts that it is about.
    return count + (count > LONG_RUN_EVENTS ? await this.run(sender, sessions) : 0);
  }

  private async deliver(batch: InboxEvent[], sender: RecordSender, sessions: Sessions): Promise<void> {
    this.lease.renew();
    notePlugin(batch);
    const rule = sender.readRule();
    const copies = this.recentFiles.secondCopies(batch.sort((a, b) => a.atMs - b.atMs));
    // The copies go first: on a full disk no journal would tell one that a crash left alone from an event of its own.
    for (const copy of copies) rmSync(inboxPath(copy), { force: true });
    const events = batch.filter((event) => !copies.has(event));
    const sessionOf = ({ sessionId }: InboxEvent) => sessions.active(sessionId);
    for (const event of events) if (event.via !== "record") noteHook(sessionOf(event), event, rule);
    for (const event of events) await awaitForkTranscript(sessionOf(event), event, rule);
    await sender.deliver(events.flatMap((event) => captureEvent(event, sessionOf(event), rule)));
    for (const session of new Set(events.map(sessionOf))) sessions.save(session);
    for (const event of events) rmSync(inboxPath(event), { force: true });
  }

  private judge(faults: InboxFault[]): void {
    const earlier = this.incomplete;
    this.incomplete = new Map();
    for (const fault of faults) {
      const bytes = attempt(() => statSync(inboxPath(fault)).size) ?? 0;
      const seen = earlier.get(fault.name);
      const sinceMs = seen?.bytes === bytes ? seen.sinceMs : performance.now();
      const patienceMs = isAlive(fault.pid) ? PATIENCE_MS.running : PATIENCE_MS.gone;
      this.incomplete.set(fault.name, { bytes, sinceMs });
      if (!fault.isFinal && performance.now() - sinceMs < patienceMs) continue;
      attempt(() => {
        // The hook may have finished since the file was read.
        const again = readInboxFile(fault);
        if (again && "problem" in again) setAsideFile(inboxPath(fault), fault.problem);
        this.incomplete.delete(fault.name);
      });
    }
  }
}
