import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, openSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import type { RecordLine } from "@/lib/model/record";
import type { DestinationKind } from "../destination";
import { namesIn, unlessMissing, writePrivate } from "../files";
import { spoolDir } from "../paths";

/** A record with the folder it came from, so that an exclusion made while it waits still applies. */
export interface Captured {
  line: RecordLine;
  folder?: string | undefined;
}

export interface OutboxFile {
  path: string;
  records: number;
  bytes: number;
}

/** Sizes are in the name, so that measuring the backlog reads no file. */
const NAME = /^\d+-[\da-f]+-(\d+)-(\d+)\.ndjson$/;

/** What was recorded for the local server never goes to a team's, nor the reverse. */
const outboxDir = (kind: DestinationKind) => join(spoolDir(), `outbox-${kind}`);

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

export function* capturedFilesIn(dir: string): Generator<OutboxFile> {
  for (const name of namesIn(dir)) {
    const match = NAME.exec(name);
    if (match) yield { path: join(dir, name), records: Number(match[1]), bytes: Number(match[2]) };
  }
}

/** Offline, events come one by one. With a file each, a week of them would take many times the spool's limit. */
const TOP_UP_BELOW_BYTES = 32 * 1024;

/** Puts redacted records on disk until the server takes them. */
export class OutboxWriter {
  private latest: OutboxFile | undefined;

  constructor(private readonly kind: DestinationKind) {}

  /** Returns the bytes gained. After a crash both files may be there, which only repeats some ids. */
  add(entries: Captured[]): number {
    const { latest } = this;
    const held = latest && latest.bytes < TOP_UP_BELOW_BYTES ? readOutboxFile(latest) : undefined;
    const earlier = held && !held.isDamaged ? held.entries : [];
    this.latest = writeCaptured(outboxDir(this.kind), [...earlier, ...entries]);
    if (!latest || earlier.length === 0) return this.latest.bytes;
    removeOutboxFile(latest);
    return this.latest.bytes - latest.bytes;
  }
}

export const listOutbox = (kind: DestinationKind) => capturedFilesIn(outboxDir(kind));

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
