import fs from "node:fs";
import path from "node:path";
import type { RecordLine } from "@/lib/model/record";
import {
  hookLinesOf,
  otlpRequestsOf,
  RECORDINGS,
  readJsonLines,
  recordingPath,
  truthOf,
} from "@/lib/server/testing/recording-files";
import { logRecordsOf } from "@/lib/sources/otlp/logs";
import { selectTranscriptRow } from "@/lib/sources/transcript/select";

export function transcript(file: string): RecordLine[] {
  let lastAt = null;
  return readJsonLines(file).flatMap((row) => {
    lastAt = row.timestamp ?? lastAt;
    return selectTranscriptRow(row, lastAt) ?? [];
  });
}

/** A real session of the client as records of each source, with what really happened. */
export function recording(name: string) {
  const projects = recordingPath(name, "projects");
  const files = fs
    .readdirSync(projects, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".jsonl"));
  return {
    name,
    truth: truthOf(name),
    hooks: hookLinesOf(name),
    transcripts: files.flatMap((file) => transcript(path.join(projects, file))),
    otlp: otlpRequestsOf(name).flatMap(({ body }) => [...logRecordsOf(body)]),
  };
}

export const allRecordings = () => RECORDINGS.map(recording);
