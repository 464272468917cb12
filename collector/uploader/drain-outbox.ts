import { statSync } from "node:fs";
import { compareText } from "@/lib/common/lists";
import { HOUR_MS } from "@/lib/common/time";
import { firstInOrder } from "../files";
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
import type { RecordSender } from "./record-sender";

const byPath = (a: OutboxFile, b: OutboxFile) => compareText(a.path, b.path);

/** Sends files as one batch, and deletes them once it is acknowledged. */
export async function sendFiles(files: OutboxFile[], sender: RecordSender): Promise<boolean> {
  const contents = files.map((file) => ({ file, ...readOutboxFile(file) }));
  if (!(await sender.send(contents.flatMap(({ entries }) => entries)))) return false;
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

  constructor(private readonly sender: RecordSender) {}

  /** Asks the server whose the other outboxes are, and offers what a proxy last refused an hour ago or more. */
  private async start(): Promise<boolean> {
    const { sender } = this;
    const mayServeOthers = sender.destination.kind === "team" && waitingByRecipient(sender.served).size > 0;
    if (mayServeOthers && !(await sender.send([]))) return false;
    for (const file of [...listBlocked(sender.served)]) {
      const isDue = Math.abs(Date.now() - statSync(file.path).mtimeMs) >= HOUR_MS;
      if (isDue && !(await sendFiles([file], sender))) return false;
    }
    return true;
  }

  /** Sends batches until the outbox is empty, the server fails or `forMs` has passed. */
  async run(forMs: number): Promise<void> {
    const { sender } = this;
    if (!sender.isBackingOff) this.hasStarted ||= await this.start();
    const deadline = performance.now() + forMs;
    while (sender.outboxBytes > 0 && !sender.isBackingOff && performance.now() < deadline) {
      const files = this.nextBatch();
      // Failed files come round again after the others, so a batch that the server chokes on holds up no other.
      if (!(await sendFiles(files, sender))) break;
      sender.outboxBytes -= measure(files).bytes;
      if (this.queue.length > 0) continue;
      sender.outboxBytes = measure(listOutbox(sender.served)).bytes;
      if (sender.outboxBytes === 0) await sender.heartbeat();
    }
    sender.checkCap();
  }

  private nextBatch(): OutboxFile[] {
    if (this.queue.length === 0) this.queue = firstInOrder(listOutbox(this.sender.served), byPath);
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
