import { readConfig } from "../config";
import type { Destination } from "../destination";
import { encodeRecord } from "../fit-record";
import { log } from "../log";
import { readPolicy, savePolicy } from "../policy";
import { type Privacy, readPrivacy } from "../privacy";
import { type Captured, listOutbox, measure, OutboxWriter } from "../spool/outbox";
import { keepRejected } from "../spool/set-aside";
import { markSpoolFull, spoolStatus } from "../spool/status";
import { sendHeartbeat } from "../transport/heartbeat";
import { SendError } from "../transport/http";
import { sendBatch } from "../transport/send-batch";

const HEARTBEAT_MS = 60_000;
const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 10_000;

const protectAll = (entries: Captured[], privacy: Privacy) =>
  entries.map(({ line, folder }) => ({ line: privacy.protect(line), folder }));

/** Gets records to one destination: at once while it answers, and by way of the outbox while it does not. */
export class Courier {
  sent = 0;
  readonly rejections = new Set<string>();
  /** Why the last request failed; null if it did not. */
  failure: SendError | null = null;
  outboxBytes: number;
  private readonly outbox: OutboxWriter;
  private delayMs = 0;
  private retryAtMs = 0;
  private heartbeatAtMs = -Infinity;

  constructor(
    readonly destination: Destination,
    private readonly signal: AbortSignal,
  ) {
    this.outbox = new OutboxWriter(destination.kind);
    this.outboxBytes = measure(listOutbox(destination.kind)).bytes;
  }

  get isBackingOff(): boolean {
    return performance.now() < this.retryAtMs;
  }

  retryNow(): void {
    this.retryAtMs = 0;
  }

  /** Returns why it failed, if it did. */
  async heartbeat(): Promise<SendError | null> {
    const { kind, connection } = this.destination;
    try {
      savePolicy(await sendHeartbeat(connection, spoolStatus(kind), this.signal));
      return null;
    } catch (error) {
      if (error instanceof SendError) return error;
      throw error;
    }
  }

  /** True once the server has accounted for every record. The privacy settings of this moment apply. */
  async send(entries: Captured[]): Promise<boolean> {
    if (this.isBackingOff || this.signal.aborted) return false;
    try {
      const isDue = performance.now() - this.heartbeatAtMs >= HEARTBEAT_MS;
      const failure = isDue ? await this.heartbeat() : null;
      // The last policy stands while no newer can be had, but a team gets nothing before its first is known.
      if (failure && this.destination.kind === "team" && !readPolicy()) throw failure;
      const privacy = readPrivacy();
      const allowed = entries.filter(({ folder }) => !privacy.excludes(folder));
      if (allowed.length > 0) await this.post(protectAll(allowed, privacy));
      if (isDue) this.heartbeatAtMs = performance.now();
      return true;
    } catch (error) {
      if (!(error instanceof SendError)) throw error;
      this.backOff(error);
      return false;
    }
  }

  private async post(entries: Captured[]): Promise<void> {
    const lines = entries.map(({ line }) => encodeRecord(line));
    const { rejected } = await sendBatch(this.destination.connection, lines, { signal: this.signal });
    const kept = rejected.flatMap(({ line, reason }) =>
      entries.slice(line - 1, line).map((entry) => ({ ...entry, reason })),
    );
    if (kept.length > 0) keepRejected(this.destination.kind, kept);
    for (const { reason } of kept) if (this.rejections.size < 10) this.rejections.add(reason);
    if (this.failure) log("The server is answering again.");
    this.sent += entries.length - kept.length;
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

  /** When this resolves, the records are safe: the server has them, or the outbox. */
  async deliver(entries: Captured[]): Promise<void> {
    if (entries.length === 0 || (await this.send(entries))) return;
    this.outboxBytes += this.outbox.add(protectAll(entries, readPrivacy()));
    this.checkCap();
  }

  checkCap(): void {
    markSpoolFull(this.outboxBytes >= readConfig().spoolLimitMib * 1024 * 1024);
  }
}
