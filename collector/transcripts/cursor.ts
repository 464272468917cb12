import { readSync, type Stats } from "node:fs";
import { shortHash } from "../identity";

const SAMPLE_BYTES = 512;

/** How far a file has been read, and what its later rows inherit from earlier ones. */
export interface Cursor {
  offset: number;
  linesRead: number;
  /** Of the bytes before `offset`; tells a file that grew from one that was replaced. */
  fingerprint?: string;
  /** The file's size and time when it was read to its end. */
  stamp?: string;
  sessionId?: string;
  cwd?: string;
  lastAt?: string;
  /** When it last changed its folder. */
  enteredAtMs?: number;
  /** The periods of the machine's history in which its rows were made, and that of its last message. */
  periods?: number[];
  messagePeriod?: number;
  /** The time of its first record. */
  firstSentAt?: string;
  /** A subagent's `.meta.json` has been sent. */
  hasSentMeta?: boolean;
}

export const stampOf = (stats: Stats) => `${stats.size} ${stats.mtimeMs}`;

export function fingerprintOf(fd: number, { ino }: Stats, offset: number): string {
  const length = Math.min(SAMPLE_BYTES, offset);
  const sample = Buffer.alloc(length * 2);
  readSync(fd, sample, 0, length, 0);
  readSync(fd, sample, length, length, offset - length);
  return shortHash(`${ino} ${sample.toString("latin1")}`);
}

/** Starts over if the file was replaced. Rows keep their ids, so the server drops what it has. */
export function resume(saved: Cursor | undefined, fd: number, stats: Stats): Cursor {
  const isSameFile =
    saved && saved.offset <= stats.size && saved.fingerprint === fingerprintOf(fd, stats, saved.offset);
  return isSameFile ? { ...saved, stamp: undefined } : { offset: 0, linesRead: 0 };
}
