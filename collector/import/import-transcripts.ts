import { setFlagsFromString } from "node:v8";
import { sumOf } from "@/lib/common/lists";
import { localDestination, readDestination } from "../destination";
import { encodeRecord } from "../fit-record";
import { savePolicy } from "../policy";
import { RoutingRule } from "../routing/rule";
import { spoolStatus } from "../spool/status";
import type { Cursor } from "../transcripts/cursor";
import { readTranscript } from "../transcripts/read-transcript";
import { sendHeartbeat } from "../transport/heartbeat";
import { SendError } from "../transport/http";
import { withRetries } from "../transport/retry";
import { sendBatch } from "../transport/send-batch";
import { ImportVisits } from "./import-visits";
import { listFiles, reasonOf } from "./list-files";
import { Pipeline } from "./pipeline";
import { ProgressStore } from "./progress-store";
import { recentFirst } from "./recent-first";
import { ImportReport } from "./report";

const CHUNK_BYTES = 512 * 1024;
const FIRST_CONTACT_MS = 3000;
/** Long enough for a server to restart. */
const PATIENCE_MS = 30_000;

export interface ImportOptions {
  /** Read every file from its start. */
  again?: boolean;
  onProgress?(doneBytes: number, totalBytes: number): void;
}

interface Job {
  rule: RoutingRule;
  visits: ImportVisits;
  pipeline: Pipeline;
  store: ProgressStore;
  report: ImportReport;
}

/**
 * Left to itself, V8 lets the garbage of a few very long lines pile up to twice the memory an import may use. Collecting
 * it so often takes a sixth more time, so that begins only with the first such line.
 */
function limitGarbageAfter(sliceBytes: number): void {
  if (sliceBytes > 4 * CHUNK_BYTES) setFlagsFromString("--heap-growing-percent=20");
}

async function importFile(path: string, saved: Cursor | undefined, job: Job, onOffset: (offset: number) => void) {
  const { rule, pipeline, store, report } = job;
  const visits = await job.visits.of(path, saved);
  const options = { periodAt: (atMs: number) => rule.periodAt(atMs), visits, chunkBytes: CHUNK_BYTES };
  let last: Cursor | undefined;
  let hasExcluded = false;
  for await (const { entries, problems, cursor } of readTranscript(path, saved, options)) {
    limitGarbageAfter(cursor.offset - ((last ?? saved)?.offset ?? 0));
    for (const { line, reason } of problems) report.noteBrokenLine(path, line, reason);
    const lines = entries.flatMap((entry) => rule.protect(entry, visits) ?? []).map((line) => encodeRecord(line));
    if (lines.length > 0 && cursor.sessionId) report.sessions.add(cursor.sessionId);
    if (lines.length < entries.length) hasExcluded = true;
    await pipeline.add(lines, ([rejection]) => {
      if (rejection) report.failures.set(path, `rows were rejected (${rejection.replace(/\.$/, "")})`);
      // The next import tries the rejected rows again. A file with no row so far is looked at again too.
      if (!report.failures.has(path) && cursor.sessionId) store.set(path, cursor);
    });
    last = cursor;
    onOffset(cursor.offset);
  }
  if (saved && !last) report.unchangedFiles++;
  else if (hasExcluded) report.excludedFiles++;
  else if (!last?.firstSentAt) report.noteNoRows(path, !last?.sessionId && (last?.linesRead ?? 0) > 1);
}

/** Resolves once the server has acknowledged all that could be read. */
export async function importTranscripts(paths: string[], options: ImportOptions = {}): Promise<ImportReport> {
  const report = new ImportReport();
  const files = listFiles(paths, report);
  report.files = files.length;
  if (files.length === 0) return report;

  const destination = readDestination();
  const status = spoolStatus(destination);
  savePolicy(
    await withRetries(destination.connection ? FIRST_CONTACT_MS : 0, () =>
      sendHeartbeat(destination.connection, status),
    ),
  );

  const rule = new RoutingRule(destination, "import");
  const visits = new ImportVisits(rule);
  const store = new ProgressStore(destination, rule.privacyKey);
  // The local server may come back on another port.
  const connection = () => (destination.kind === "local" ? localDestination() : destination).connection;
  const pipeline = new Pipeline((lines) => withRetries(PATIENCE_MS, () => sendBatch(connection(), lines)));
  const totalBytes = sumOf(files, (file) => file.bytes);
  let doneBytes = 0;
  try {
    for (const { path, bytes } of recentFirst(files, Date.now())) {
      const onOffset = (offset: number) => options.onProgress?.(doneBytes + Math.min(offset, bytes), totalBytes);
      const saved = options.again ? undefined : store.get(path);
      await importFile(path, saved, { rule, visits, pipeline, store, report }, onOffset).catch((error: unknown) => {
        if (error instanceof SendError) throw error;
        report.failures.set(path, reasonOf(error));
      });
      doneBytes += bytes;
    }
    await pipeline.finish();
  } finally {
    store.save();
  }
  report.accepted = pipeline.accepted;
  report.duplicates = pipeline.duplicates;
  return report;
}
