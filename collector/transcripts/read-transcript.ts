import { statSync } from "node:fs";
import { open } from "node:fs/promises";
import type { Captured } from "../routing/rule";
import { agentMetaRecord } from "./agent-meta";
import { type Cursor, fingerprintOf, resume, stampOf } from "./cursor";
import { lazyHead } from "./head";
import { type Line, readLines } from "./lines";
import { captureRow, dropUnreadableTime, originOfRow, originOfUntimed, type RowRules } from "./row-reader";
import { parseLine } from "./rows";

export interface ReadOptions extends Omit<RowRules, "head"> {
  chunkBytes: number;
  /** Makes no records. */
  isOnlyForVisits?: boolean;
}

/** Save `cursor` once `entries` are safe, and a later read goes on from there. */
export interface Slice {
  entries: Captured[];
  problems: { line: number; reason: string }[];
  cursor: Cursor;
}

function addLine({ text, end, isTerminated }: Line, slice: Slice, rules: RowRules & ReadOptions): void {
  const { cursor } = slice;
  const { rows, isBroken } = text === null ? { rows: [], isBroken: true } : parseLine(text);
  const report = (reason: string) => slice.problems.push({ line: cursor.linesRead + 1, reason });
  for (const row of rows) {
    const hasBadTime = dropUnreadableTime(row);
    if (rules.isOnlyForVisits) {
      originOfRow(row, cursor, rules);
      continue;
    }
    const record = captureRow(row, cursor, rules);
    if (record) slice.entries.push(record);
    if (hasBadTime) report(`has a time that is not ISO, and ${record ? "took that of the row before" : "was skipped"}`);
  }
  if (text === null) report("is longer than 64 MiB, and was skipped");
  else if (isBroken)
    report(isTerminated ? "is not a JSON object, and was skipped" : "is cut short, and was skipped until it is whole");
  if (isTerminated || !isBroken) cursor.offset = end;
  if (isTerminated) cursor.linesRead++;
}

function* metaSlice(path: string, cursor: Cursor, options: ReadOptions): Generator<Slice> {
  const line = cursor.hasSentMeta ? null : agentMetaRecord(path, cursor);
  if (!line) return;
  // It tells of the subagent's start, so a folder that it entered later has no bearing on it.
  const entry = { line, periods: originOfUntimed(cursor, options).periods };
  yield { entries: [entry], problems: [], cursor: { ...cursor, hasSentMeta: true } };
}

/** What a transcript has gained since `saved`, in bounded slices. The follower and `import` both read through this. */
export async function* readTranscript(
  path: string,
  saved: Cursor | undefined,
  options: ReadOptions,
): AsyncGenerator<Slice> {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error("not a regular file");
  if (saved?.stamp === stampOf(stats)) return void (yield* metaSlice(path, saved, options));

  const file = await open(path);
  try {
    const cursor = resume(saved, file.fd, stats);
    const rules = { ...options, head: lazyHead(file.fd, path) };
    for await (const lines of readLines(file, cursor.offset, stats.size, options.chunkBytes)) {
      const slice: Slice = { entries: [], problems: [], cursor };
      for (const line of lines) addLine(line, slice, rules);
      cursor.fingerprint = fingerprintOf(file.fd, stats, cursor.offset);
      if (lines.at(-1)?.end === stats.size) cursor.stamp = stampOf(stats);
      yield { ...slice, cursor: { ...cursor } };
    }
    yield* metaSlice(path, cursor, options);
  } finally {
    await file.close();
  }
}
