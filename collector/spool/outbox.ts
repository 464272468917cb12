import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, openSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { counted } from "@/lib/common/wording";
import { namesIn, unlessMissing, writePrivate } from "../files";
import { log } from "../log";
import { spoolDir } from "../paths";
import type { Captured } from "../routing/rule";

export type Refused = Captured & { reason: string };

export interface OutboxFile {
  path: string;
  records: number;
  bytes: number;
}

/** Sizes are in the name, so that measuring the backlog reads no file. */
const NAME = /^\d+-[\da-f]+-(\d+)-(\d+)\.ndjson$/;

/** Each recipient has an outbox, and beside it the records that something on the way to its server would not pass. */
const outboxDir = (recipient: string) => join(spoolDir(), `outbox-${recipient}`);
const blockedDir = (recipient: string) => join(spoolDir(), `blocked-${recipient}`);
const RECIPIENT_IN_NAME = /^(?:outbox|blocked)-(.+)$/;

function syncFolder(dir: string): void {
  const handle = openSync(dir, "r");
  attempt(() => fsyncSync(handle));
  closeSync(handle);
}

export function writeCaptured(dir: string, entries: Captured[]): OutboxFile {
  const body = Buffer.from(entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  const path = join(dir, `${Date.now()}-${randomUUID().slice(0, 8)}-${entries.length}-${body.length}.ndjson`);
  writePrivate(path, body);
  // Windows cannot open a folder.
  attempt(() => syncFolder(dir));
  return { path, records: entries.length, bytes: body.length };
}

export function* capturedFilesIn(dirs: string[]): Generator<OutboxFile> {
  for (const dir of dirs) {
    for (const name of namesIn(dir)) {
      const match = NAME.exec(name);
      if (match) yield { path: join(dir, name), records: Number(match[1]), bytes: Number(match[2]) };
    }
  }
}

/** Offline, events come one by one. With a file each, a week of them would take many times the spool's limit. */
const TOP_UP_BELOW_BYTES = 32 * 1024;

/** Puts redacted records on disk until the server takes them. */
export class OutboxWriter {
  private readonly latest = new Map<string, OutboxFile>();

  /** Returns the bytes gained. After a crash both files may be there, which only repeats some ids. */
  add(recipient: string, entries: Captured[]): number {
    if (entries.length === 0) return 0;
    const latest = this.latest.get(recipient);
    const held = latest && latest.bytes < TOP_UP_BELOW_BYTES ? readOutboxFile(latest) : undefined;
    const earlier = held && !held.isDamaged ? held.entries : [];
    const written = writeCaptured(outboxDir(recipient), [...earlier, ...entries]);
    this.latest.set(recipient, written);
    if (!latest || earlier.length === 0) return written.bytes;
    removeOutboxFile(latest);
    return written.bytes - latest.bytes;
  }
}

export const listOutbox = (recipients: string[]) => capturedFilesIn(recipients.map(outboxDir));

/** They wait apart, so that they hold up no other record and are not tried every few seconds. */
export function keepBlocked(recipient: string, blocked: Refused[]): void {
  writeCaptured(blockedDir(recipient), blocked);
  log(`Holding ${counted(blocked.length, "record")} apart: ${blocked[0]?.reason}.`);
}

export const listBlocked = (recipients: string[]) => capturedFilesIn(recipients.map(blockedDir));

export const countWaiting = (recipients: string[]) =>
  measure(listOutbox(recipients)).records + measure(listBlocked(recipients)).records;

/** The number of waiting records of each recipient that has any, other than those in `except`. */
export function waitingByRecipient(except: string[] = []): Map<string, number> {
  const recipients = [...namesIn(spoolDir())].flatMap((name) => RECIPIENT_IN_NAME.exec(name)?.[1] ?? []);
  const others = [...new Set(recipients)].filter((recipient) => !except.includes(recipient)).sort();
  return new Map(others.map((other) => [other, countWaiting([other])] as const).filter(([, count]) => count > 0));
}

/** `isDamaged` when the disk did not give back all that was written. */
export function readOutboxFile(file: OutboxFile): { entries: Captured[]; isDamaged: boolean } {
  const text = unlessMissing(() => readFileSync(file.path, "utf8"));
  if (text === undefined) return { entries: [], isDamaged: false };
  const parsed = text.split("\n").map((line) => attempt(() => JSON.parse(line) as Partial<Captured> | null));
  const entries = parsed.filter((entry): entry is Captured => entry?.line?.payload !== undefined);
  return { entries, isDamaged: entries.length !== file.records };
}

export const removeOutboxFile = (file: OutboxFile) => rmSync(file.path, { force: true });

export function measure(files: Iterable<OutboxFile>): { records: number; bytes: number } {
  const total = { records: 0, bytes: 0 };
  for (const file of files) {
    total.records += file.records;
    total.bytes += file.bytes;
  }
  return total;
}
