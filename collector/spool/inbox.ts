import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt, messageOf } from "@/lib/common/errors";
import { isJsonObject, type JsonObject, type RecordLine } from "@/lib/model/record";
import { namesIn } from "../files";
import { shortHash } from "../identity";
import { inboxDir } from "../paths";

/** An inbox file is `PID-N.VIA`: written by the hook in settings, by the plugin's hook, or by `spoolRecord`. */
const VIAS = ["settings", "plugin", "record"] as const;
export type Via = (typeof VIAS)[number];

const NAME = /^(0|[1-9]\d{0,9})-(0|[1-9]\d{0,4})\.(settings|plugin|record)$/;
const PER_PID = 100_000 * VIAS.length;
export const MAX_LISTED = 1_000_000;
const MAX_FILE_BYTES = 256 * 1024 * 1024;

export interface InboxFile {
  name: string;
  pid: number;
  via: Via;
}

export interface InboxEvent extends InboxFile {
  line: RecordLine;
  sessionId: string;
  cwd: string | undefined;
  atMs: number;
  bytes: number;
  contentHash: string;
}

/** A file that holds no event. Unless `isFinal`, its hook may still be writing. */
export interface InboxFault extends InboxFile {
  problem: string;
  isFinal: boolean;
}

function unpack(key: number): InboxFile {
  const pid = Math.floor(key / PER_PID);
  const via = VIAS[key % VIAS.length] ?? "settings";
  return { name: `${pid}-${Math.floor((key % PER_PID) / VIAS.length)}.${via}`, pid, via };
}

/** Names as numbers, in order of pid: half a million take 4 MB. */
function readKeys(stayAlive: () => void): Float64Array {
  let keys = new Float64Array(64);
  let count = 0;
  for (const name of namesIn(inboxDir())) {
    const [, pid, n, via] = NAME.exec(name) ?? [];
    if (via) keys[count++] = Number(pid) * PER_PID + Number(n) * VIAS.length + VIAS.indexOf(via as Via);
    if (count === MAX_LISTED) break;
    if (count === keys.length) {
      const few = keys;
      // The unused part of a large array takes no memory.
      keys = new Float64Array(MAX_LISTED);
      keys.set(few);
    }
    stayAlive();
  }
  return keys.subarray(0, count).sort();
}

const PLACE_BITS = 20;

/** Each file's time goes above its place in one number, so that sorting needs no memory of its own. */
function oldestFirst(keys: Float64Array, stayAlive: () => void): Float64Array {
  const dir = inboxDir();
  const order = new BigUint64Array(keys.length);
  for (const [place, key] of keys.entries()) {
    const writtenMs = attempt(() => statSync(`${dir}/${unpack(key).name}`).mtimeMs) ?? 0;
    order[place] = (BigInt(Math.floor(writtenMs)) << BigInt(PLACE_BITS)) + BigInt(place);
    stayAlive();
  }
  const sorted = new Float64Array(order.buffer);
  for (const [rank, entry] of order.sort().entries()) {
    sorted[rank] = keys[Number(BigInt.asUintN(PLACE_BITS, entry))] ?? 0;
  }
  return sorted;
}

function* filesOf(keys: Float64Array): Generator<InboxFile> {
  for (const key of keys) yield unpack(key);
}

/**
 * In order of time. Pids would not do, as they start again from the lowest: twins would be parted, and an event could
 * overtake the one that took its session into an excluded folder.
 */
export const listInbox = (stayAlive: () => void) => filesOf(oldestFirst(readKeys(stayAlive), stayAlive));

export function countInbox(): number {
  let count = 0;
  for (const name of namesIn(inboxDir())) if (NAME.test(name)) count++;
  return count;
}

export const inboxPath = ({ name }: InboxFile) => join(inboxDir(), name);

function unwrap(json: JsonObject, via: Via, writtenMs: number) {
  const cwd = typeof json.cwd === "string" ? json.cwd : undefined;
  if (via !== "record") return { payload: json, cwd, atMs: writtenMs };
  return { payload: isJsonObject(json.payload) ? json.payload : {}, cwd, atMs: Date.parse(`${json.at}`) || writtenMs };
}

/** The id and time come from the file alone, so that a retry repeats them. Null if the file has gone. */
export function readInboxFile(file: InboxFile): InboxEvent | InboxFault | null {
  const fault = (problem: string, isFinal = true) => ({ ...file, problem, isFinal });
  try {
    const path = inboxPath(file);
    const before = statSync(path, { throwIfNoEntry: false });
    if (!before) return null;
    if (before.size > MAX_FILE_BYTES) return fault("it is larger than 256 MiB");
    const bytes = readFileSync(path);
    const json: unknown = attempt(() => JSON.parse(bytes.toString()));
    // If the file grew meanwhile, its time is not yet the one that a retry would see.
    if (json === undefined || bytes.length !== before.size) return fault("it is not complete JSON", false);

    const { payload, cwd, atMs } = unwrap(isJsonObject(json) ? json : {}, file.via, Math.floor(before.mtimeMs));
    const sessionId = payload.session_id;
    if (typeof sessionId !== "string" || !sessionId) return fault("it names no session");
    const contentHash = shortHash(bytes);
    const id = shortHash(`${file.name} ${before.mtimeMs} ${contentHash}`);
    const source = file.via === "record" ? "collector" : undefined;
    const line: RecordLine = { id, at: new Date(atMs).toISOString(), source, payload };
    return { ...file, line, sessionId, cwd, atMs, bytes: bytes.length, contentHash };
  } catch (error) {
    return fault(messageOf(error), false);
  }
}
