import { type IngestResult, isJsonObject } from "@/lib/model/record";
import type { Db } from "@/lib/server/db";
import { wakeJob } from "@/lib/server/jobs";
import { getMetrics } from "@/lib/server/metrics";
import { toStorable } from "@/lib/server/store/chunk";
import { PROJECTOR_JOB } from "@/lib/server/store/queue";
import type { Sender } from "@/lib/server/team";
import { storeUnexpired } from "@/lib/server/upkeep/retention/expire-arrivals";
import type { Sanitizer } from "@/lib/sources/sanitize";
import { BadLine, checkLine } from "./check-line";
import { isReading, type Reading, storeReadings, toReading } from "./limit-readings";
import { type Arrival, splitNdjson } from "./ndjson";
import { loadSanitizer } from "./sanitizer";
import { type Incoming, storeRecords } from "./store-records";

const ENVELOPE = new Set(["id", "at", "source", "context", "payload"]);

function prepare(arrival: Arrival, sanitize: Sanitizer): Incoming | Reading {
  const value = arrival.read();
  const { sessionId, line } = checkLine(value);
  if (isReading(line)) return toReading(line, sessionId, arrival.line);
  const sanitized = sanitize(line);
  // A field beside the envelope's and the context's own has not been sanitized.
  const asItCame =
    sanitized === line &&
    isJsonObject(value) &&
    value.id === line.id &&
    JSON.stringify(value.context) === JSON.stringify(line.context) &&
    Object.keys(value).every((key) => ENVELOPE.has(key));
  return Object.assign(toStorable(sanitized, asItCame ? arrival.json : undefined), { sessionId, line: arrival.line });
}

/** Stores each new record once, and answers only when all of them are on disk. */
export async function ingest(db: Db, sender: Sender, arrivals: Arrival[]): Promise<IngestResult> {
  const sanitize = await loadSanitizer(db, sender);
  const rejected: IngestResult["rejected"] = [];
  const records: Incoming[] = [];
  const readings: Reading[] = [];
  for (const arrival of arrivals) {
    try {
      const prepared = prepare(arrival, sanitize);
      if ("windows" in prepared) readings.push(prepared);
      else records.push(prepared);
    } catch (error) {
      if (!(error instanceof BadLine)) throw error;
      rejected.push({ line: arrival.line, reason: error.message });
    }
  }
  const stored = await storeUnexpired(db, records, (kept) => storeRecords(db, sender, kept));
  if (stored.accepted > 0) wakeJob(PROJECTOR_JOB);
  const storedReadings = await storeReadings(db, sender, readings);
  const accepted = stored.accepted + storedReadings.accepted;
  for (const { line } of [...stored.refused, ...storedReadings.refused])
    rejected.push({ line, reason: "The session belongs to another person." });
  rejected.sort((a, b) => a.line - b.line);
  const duplicates = arrivals.length - accepted - rejected.length;
  for (const [outcome, count] of Object.entries({ accepted, duplicate: duplicates, rejected: rejected.length }))
    getMetrics().records.inc({ outcome }, count);
  return { accepted, duplicates, rejected };
}

export const ingestNdjson = async (db: Db, sender: Sender, body: Buffer): Promise<IngestResult> =>
  ingest(db, sender, splitNdjson(body));

export const ingestRecords = (db: Db, sender: Sender, lines: readonly unknown[]): Promise<IngestResult> =>
  ingest(
    db,
    sender,
    lines.map((value, index) => ({ line: index + 1, read: () => value })),
  );
