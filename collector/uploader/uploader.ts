import { type Destination, readDestination } from "../destination";
import { takeNotices } from "../follower/notices";
import { sanitizeUnreadable } from "../spool/unreadable";
import { InboxDrain } from "./drain-inbox";
import { OutboxDrain } from "./drain-outbox";
import { follow } from "./follow";
import type { Lease } from "./lease";
import { RecordSender } from "./record-sender";
import { Sessions } from "./sessions";
import { upgradeSessions } from "./upgrade-sessions";

const FOLLOW_FOR_MS = 60_000;

/** The work on the spool under one lease, for the background uploader and for `flush`. */
export class Uploader {
  readonly inbox: InboxDrain;
  private route: { key: string; sender: RecordSender; outbox: OutboxDrain };
  private readonly sessions: Sessions;

  constructor(
    private readonly lease: Lease,
    destination = readDestination(),
  ) {
    upgradeSessions(destination);
    sanitizeUnreadable();
    this.inbox = new InboxDrain(lease);
    this.sessions = new Sessions();
    this.route = this.routeTo(destination);
  }

  get sender(): RecordSender {
    return this.route.sender;
  }

  private routeTo(destination: Destination) {
    const sender = new RecordSender(destination, this.sessions, this.lease.signal);
    return { key: JSON.stringify(destination), sender, outbox: new OutboxDrain(sender) };
  }

  /** A new address or token is tried at once. */
  checkDestination(): void {
    const destination = readDestination();
    if (JSON.stringify(destination) !== this.route.key) this.route = this.routeTo(destination);
  }

  /** Returns the number of events taken, with a follower's notices. */
  async takeEvents(): Promise<number> {
    try {
      const events = await this.inbox.run(this.sender, this.sessions);
      return events + (await takeNotices(this.sessions, () => this.sender.readRule()));
    } catch (error) {
      // The sessions in memory count on records that were not kept.
      this.sessions.recall();
      throw error;
    }
  }

  /** False if some transcript has more to read. */
  async followTranscripts(forMs = Infinity): Promise<boolean> {
    const deadline = performance.now() + forMs;
    const goesOn = () => !this.lease.signal.aborted && performance.now() < deadline;
    let isCaughtUp = true;
    for (const session of this.sessions.all()) {
      if (!(await follow(session, this.sender, this.sender.readRule(), goesOn))) isCaughtUp = false;
      this.sessions.save(session);
    }
    if (isCaughtUp) this.sessions.closeQuiet(FOLLOW_FOR_MS);
    return isCaughtUp;
  }

  sendOutbox(forMs = Infinity): Promise<void> {
    return this.route.outbox.run(forMs);
  }
}
