import { existsSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { attempt } from "@/lib/common/errors";
import type { JsonObject } from "@/lib/model/record";
import { objectOf, textOf } from "@/lib/sources/fields";
import { namesIn } from "../files";
import { readLines } from "./lines";
import { parseLine } from "./rows";

const CHUNK_BYTES = 64 * 1024;

export interface Parents {
  /** By session id. A path is missing once Claude Code has deleted that transcript. */
  transcripts: Map<string, string | undefined>;
  /** False while the file may still gain copies that name another. */
  isComplete: boolean;
}

/** Whoever reads a file for its rows reports that it cannot be read. */
async function* rowsOf(path: string): AsyncGenerator<JsonObject> {
  const stats = attempt(() => statSync(path));
  const file = stats?.isFile() && (await open(path).catch(() => null));
  if (!stats || !file) return;
  try {
    for await (const lines of readLines(file, 0, stats.size, CHUNK_BYTES)) {
      for (const { text } of lines) yield* parseLine(text ?? "").rows;
    }
  } finally {
    await file.close();
  }
}

async function findMessageId(path: string, matches: (uuid: unknown) => boolean): Promise<unknown> {
  for await (const { uuid } of rowsOf(path)) if (uuid && matches(uuid)) return uuid;
}

interface Neighbour {
  path: string;
  createdMs: number;
  changedMs: number;
  firstMessageId?: unknown;
}

const folders = new Map<string, { changedMs: number; transcripts: Neighbour[] }>();

/** An import asks this for each of a folder's transcripts, so it is listed again only when it gains one. */
function transcriptsIn(dir: string): Neighbour[] {
  const changedMs = statSync(dir).mtimeMs;
  const known = folders.get(dir);
  if (known?.changedMs === changedMs) return known.transcripts;
  const transcripts = [...namesIn(dir)].flatMap((name) => {
    const path = join(dir, name);
    const stats = name.endsWith(".jsonl") && attempt(() => statSync(path));
    return stats ? { path, createdMs: stats.birthtimeMs, changedMs: stats.mtimeMs } : [];
  });
  folders.set(dir, { changedMs, transcripts });
  return transcripts;
}

/** An older client does not name the parent, which is then an earlier file that has the fork's first message. */
async function unnamedParents(transcript: string, first: JsonObject, forkedMs: number): Promise<string[]> {
  const firstMs = Date.parse(`${first.timestamp}`);
  const found: string[] = [];
  for (const other of attempt(() => transcriptsIn(dirname(transcript))) ?? []) {
    if (other.path === transcript || other.createdMs > forkedMs || other.changedMs < firstMs - 1000) continue;
    other.firstMessageId ??= await findMessageId(other.path, () => true);
    // A copy begins with the parent's last compaction, if it had one.
    const id =
      first.subtype === "compact_boundary"
        ? await findMessageId(other.path, (uuid) => uuid === first.uuid)
        : other.firstMessageId;
    if (id === first.uuid) found.push(other.path);
  }
  return found;
}

/** A session can be forked from another project's folder. */
function transcriptOf(sessionId: string, fork: string): string | undefined {
  const projects = dirname(dirname(fork));
  const dirs = [dirname(fork), ...(attempt(() => [...namesIn(projects)]) ?? []).map((name) => join(projects, name))];
  return dirs.map((dir) => join(dir, `${basename(sessionId)}.jsonl`)).find(existsSync);
}

/** The sessions whose conversation a transcript begins with a copy of. It is read up to its own first reply. */
export async function findForkParents(transcript: string, forkedMs: number): Promise<Parents> {
  const parents: Parents = { transcripts: new Map(), isComplete: false };
  let first: JsonObject | undefined;
  for await (const row of rowsOf(transcript)) {
    if (row.uuid) first ??= row;
    const madeIn = textOf(row.requestSessionId) ?? textOf(objectOf(row.forkedFrom).sessionId);
    const isCopy = madeIn !== undefined && madeIn !== row.sessionId;
    if (isCopy && !parents.transcripts.has(madeIn)) parents.transcripts.set(madeIn, transcriptOf(madeIn, transcript));
    // A reply that the client wrote itself was made by no request, so its copy names no session.
    parents.isComplete = !isCopy && row.type === "assistant" && objectOf(row.message).model !== "<synthetic>";
    if (parents.isComplete) break;
  }
  for (const path of first ? await unnamedParents(transcript, first, forkedMs) : []) {
    parents.transcripts.set(basename(path, ".jsonl"), path);
  }
  return parents;
}
