import { statSync } from "node:fs";
import { compareText } from "@/lib/common/lists";
import { HOUR_MS } from "@/lib/common/time";
import {
  listBlocked,
  listOutbox,
  measure,
  type OutboxFile,
  readOutboxFile,
  removeOutboxFile,
  waitingByRecipient,
} from "../spool/outbox";
import { setAsideFile } from "../spool/unreadable";
import { BATCH_BYTES, BATCH_RECORDS } from "./batch-size";
import type { Courier } from "./courier";

const FILES_PER_LISTING = 5000;

/** A folder is listed in no order, so all of it is read, in bounded memory. */
function oldestOf(files: Iterable<OutboxFile>): OutboxFile[] {
  const oldest: OutboxFile[] = [];
  const trim = () => oldest.sort((a, b) => compareText(a.path, b.path)).splice(FILES_PER_LISTING);
  for (const file of files) if (oldest.push(file) === 2 * FILES_PER_LISTING) trim();
  trim();
  return oldest;
}

/** Sends files as one batch, and deletes them once it is acknowledged. */
export async function sendFiles(files: OutboxFile[], courier: Courier): Promise<boolean> {
  const contents = files.map((file) => ({ file, ...readOutboxFile(file) }));
  if (!(await courier.send(contents.flatMap(({ entries }) => entries)))) return false;
  for (const { file, isDamaged } of contents) {
    if (isDamaged) setAsideFile(file.path, "some of its lines are damaged");
    else removeOutboxFile(file);
  }
  return true;
}

/** Sends what waited out an outage, oldest first. */
export class OutboxDrain {
  private queue: OutboxFile[] = [];

  private hasStarted = false;

  constructor(private readonly courier: Courier) {}

  /** Asks the server whose the other outboxes are, and offers what a proxy last refused an hour ago or more. */
  private async start(): Promise<boolean> {
    const { courier } = this;
    const mayServeOthers = courier.destination.kind === "team" && waitingByRecipient(courier.served).size > 0;
    if (mayServeOthers && !(await courier.send([]))) return false;
    for (const file of [...listBlocked(courier.served)]) {
      const isDue = Math.abs(Date.now() - statSync(file.path).mtimeMs) >= HOUR_MS;
      if (isDue && !(await sendFiles([file], courier))) return false;
    }
    return true;
  }

  /** Sends batches until the outbox is empty, the server fails or `forMs` has passed. */
  async run(forMs: number): Promise<void> {
    const { courier } = this;
    if (!courier.isBackingOff) this.hasStarted ||= await this.start();
    const deadline = performance.now() + forMs;
    while (courier.outboxBytes > 0 && !courier.isBackingOff && performance.now() < deadline) {
      const files = this.nextBatch();
      // Failed files come round again after the others, so a batch that the server chokes on holds up no other.
      if (!(await sendFiles(files, courier))) break;
      courier.outboxBytes -= measure(files).bytes;
      if (this.queue.length > 0) continue;
      courier.outboxBytes = measure(listOutbox(courier.served)).bytes;
      if (courier.outboxBytes === 0) await courier.heartbeat();
    }
    courier.checkCap();
  }

  private nextBatch(): OutboxFile[] {
    if (this.queue.length === 0) this.queue = oldestOf(listOutbox(this.courier.served));
    let bytes = 0;
    let records = 0;
    const last = this.queue.findIndex((file) => {
      bytes += file.bytes;
      records += file.records;
      return bytes >= BATCH_BYTES || records >= BATCH_RECORDS;
    });
    return this.queue.splice(0, last < 0 ? this.queue.length : last + 1);
  }
}
