import { readConfig } from "../config";
import type { Destination } from "../destination";
import { encodeRecord } from "../fit-record";
import { log } from "../log";
import { readPolicy, savePolicy } from "../policy";
import { type Captured, RoutingRule } from "../routing/rule";
import { noteVisit } from "../routing/visits";
import { keepBlocked, listBlocked, listOutbox, measure, OutboxWriter } from "../spool/outbox";
import { keepRejected } from "../spool/set-aside";
import { markSpoolFull, servedBy, spoolStatus } from "../spool/status";
import { sendHeartbeat } from "../transport/heartbeat";
import { SendError } from "../transport/http";
import { type Refusal, sendBatch } from "../transport/send-batch";
import { readAhead } from "./read-ahead";
import { type Sessions, sessionIdOf } from "./sessions";

const HEARTBEAT_MS = 60_000;
const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 10_000;

/** Gets records to one destination: at once while it answers, and by way of the outbox while it does not. */
export class RecordSender {
  sent = 0;
  readonly rejections = new Set<string>();
  /** Why the last request failed; null if it did not. */
  failure: SendError | null = null;
  /** The recipients whose outboxes are this destination's. */
  served: string[] = [];
  outboxBytes = 0;
  private readonly outbox = new OutboxWriter();
  private delayMs = 0;
  private retryAtMs = 0;
  private heartbeatAtMs = -Infinity;

  constructor(
    readonly destination: Destination,
    private readonly sessions: Sessions,
    private readonly signal: AbortSignal,
  ) {
    this.findOutboxes();
  }

  private findOutboxes(): void {
    const served = servedBy(this.destination);
    if (served.join() === this.served.join()) return;
    this.served = served;
    this.outboxBytes = measure(listOutbox(served)).bytes;
  }

  readRule(): RoutingRule {
    return new RoutingRule(this.destination);
  }

  get isBackingOff(): boolean {
    return performance.now() < this.retryAtMs;
  }

  retryNow(): void {
    this.retryAtMs = 0;
  }

  /** Returns why it failed, if it did. */
  async heartbeat(): Promise<SendError | null> {
    try {
      savePolicy(await sendHeartbeat(this.destination.connection, spoolStatus(this.destination), this.signal));
      this.findOutboxes();
      return null;
    } catch (error) {
      if (error instanceof SendError) return error;
      throw error;
    }
  }

  /** True once the server has accounted for every record that the rule allows now. With none, it only asks the policy. */
  async send(entries: Captured[]): Promise<boolean> {
    if (this.isBackingOff || this.signal.aborted) return false;
    try {
      const isDue = performance.now() - this.heartbeatAtMs >= HEARTBEAT_MS;
      const failure = isDue ? await this.heartbeat() : null;
      // The last policy stands while no newer can be had, but a team gets nothing before its first is known.
      if (failure && this.destination.kind === "team" && !readPolicy()) throw failure;
      const allowed = await this.protect(entries, this.readRule());
      if (allowed.length > 0) await this.post(allowed);
      else if (failure && entries.length === 0) throw failure;
      if (isDue) this.heartbeatAtMs = performance.now();
      if (allowed.length > 0 || (isDue && !failure)) this.recover();
      return true;
    } catch (error) {
      if (!(error instanceof SendError)) throw error;
      this.backOff(error);
      return false;
    }
  }

  private async protect(entries: Captured[], rule: RoutingRule): Promise<Captured[]> {
    const sessionOf = ({ line }: Captured) => this.sessions.get(sessionIdOf(line));
    // A record's own folder is all that is known of a session that 0.2.0 left waiting.
    for (const entry of entries) noteVisit(sessionOf(entry).visits, entry.folder, Date.parse(entry.line.at));
    for (const session of new Set(entries.map(sessionOf))) await readAhead(session, rule);
    return entries.flatMap((entry) => {
      const line = rule.protect(entry, sessionOf(entry).visits);
      return line ? { ...entry, line } : [];
    });
  }

  private async post(entries: Captured[]): Promise<void> {
    const lines = entries.map(({ line }) => encodeRecord(line));
    const { rejected, blocked } = await sendBatch(this.destination.connection, lines, { signal: this.signal });
    const withReasons = (refusals: Refusal[]) =>
      refusals.flatMap(({ line, reason }) => entries.slice(line - 1, line).map((entry) => ({ ...entry, reason })));
    const [recipient = ""] = this.served;
    if (rejected.length > 0) keepRejected(recipient, withReasons(rejected));
    if (blocked.length > 0) keepBlocked(recipient, withReasons(blocked));
    for (const { reason } of rejected) if (this.rejections.size < 10) this.rejections.add(reason);
    this.sent += entries.length - rejected.length - blocked.length;
  }

  private recover(): void {
    if (this.failure) log("The server is answering again.");
    this.failure = null;
    this.delayMs = 0;
  }

  private backOff(error: SendError): void {
    this.failure = error;
    this.delayMs = Math.min(Math.max(FIRST_DELAY_MS, this.delayMs * 2), LONGEST_DELAY_MS);
    // Spread out, so that a team's collectors do not all return at once.
    this.retryAtMs = performance.now() + Math.max(this.delayMs * (0.75 + Math.random() / 4), error.retryAfterMs);
    if (!this.signal.aborted) log(`Records are waiting: ${error.message}.`);
  }

  private byRecipient(entries: Captured[], rule: RoutingRule): Map<string, Captured[]> {
    const groups = new Map<string, Captured[]>();
    for (const entry of entries) {
      const recipient = rule.recipientOf(entry);
      if (recipient === null) continue;
      // Rows from before a session was followed are not put by for a server that may never be used again.
      const { firstPeriod = Infinity } = this.sessions.get(sessionIdOf(entry.line));
      if (recipient !== rule.served[0] && !entry.periods?.some((period) => period >= firstPeriod)) continue;
      const group = groups.get(recipient) ?? [];
      group.push(entry);
      groups.set(recipient, group);
    }
    return groups;
  }

  /** When this resolves, the records are safe: the server that each is for has it, or that server's outbox. */
  async deliver(entries: Captured[]): Promise<void> {
    if (entries.length === 0) return;
    const rule = this.readRule();
    for (const [recipient, group] of this.byRecipient(entries, rule)) {
      if (recipient === rule.served[0] && (await this.send(group))) continue;
      const bytes = this.outbox.add(recipient, await this.protect(group, this.readRule()));
      if (!this.served.includes(recipient)) continue;
      this.outboxBytes += bytes;
      this.checkCap();
    }
  }

  checkCap(): void {
    const bytes = this.outboxBytes + measure(listBlocked(this.served)).bytes;
    markSpoolFull(bytes >= readConfig().spoolLimitMib * 1024 * 1024);
  }
}
