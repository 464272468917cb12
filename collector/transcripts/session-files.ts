import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Visits } from "../routing/visits";
import type { Cursor } from "./cursor";
import { findTranscripts, isFolder } from "./find-transcripts";
import { readTranscript } from "./read-transcript";

const CHUNK_BYTES = 256 * 1024;

/** A session's transcript, and those of its subagents. */
export function filesOfSession(transcript: string, onUnreadable: (path: string, error: unknown) => void): string[] {
  const subagents = `${transcript.slice(0, -".jsonl".length)}/subagents`;
  return [transcript, ...(isFolder(subagents) ? findTranscripts(subagents, onUnreadable) : [])];
}

/** The transcript of the session that a file is part of. Older clients kept a subagent's file beside it. */
export function mainTranscriptOf(path: string, sessionId: string | undefined): string {
  const above = /^(.*)[\\/]subagents[\\/]/.exec(path)?.[1];
  const candidates = [above && `${above}.jsonl`, sessionId && join(dirname(path), `${sessionId}.jsonl`)];
  return candidates.find((candidate) => candidate && existsSync(candidate)) || path;
}

/**
 * Adds the folders that a session's files name to `visits`, reading on from `cursors` and moving them. It comes before
 * any of the session's records is judged, since a visit in one file bears on the others and on its hook events.
 */
export async function readVisits(transcript: string, cursors: Record<string, Cursor>, visits: Visits): Promise<void> {
  const options = { periodAt: () => 0, visits, chunkBytes: CHUNK_BYTES, isOnlyForVisits: true };
  // Whoever reads a file for its rows reports that it cannot be read.
  for (const path of filesOfSession(transcript, () => {})) {
    try {
      for await (const { cursor } of readTranscript(path, cursors[path], options)) cursors[path] = cursor;
    } catch {}
  }
}
