import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt, messageOf } from "@/lib/common/errors";
import { isJsonObject, type JsonObject, type RecordLine } from "@/lib/model/record";
import { namesIn } from "../files";
import { shortHash } from "../identity";
import { inboxDir } from "../paths";

/** An inbox file is `PID-N.VIA`: written by the hook in settings, by the plugin's hook, or by `spoolRecord`. */
const VIAS = ["plugin", "record", "settings"] as const;
type Via = (typeof VIAS)[number];

const NAME = /^(0|[1-9]\d{0,9})-(0|[1-9]\d{0,4})\.(settings|plugin|record)$/;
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

const NAMES_PER_PID = 100_000;

/** A long spool's names would take the uploader past its memory, and as numbers they take 8 bytes each. */
const numberOf = (pid: number, n: number, via: Via) => (pid * NAMES_PER_PID + n) * VIAS.length + VIAS.indexOf(via);

function fileOf(number: number): InboxFile {
  const via = VIAS[number % VIAS.length] ?? "settings";
  const pidAndN = Math.floor(number / VIAS.length);
  const pid = Math.floor(pidAndN / NAMES_PER_PID);
  return { name: `${pid}-${pidAndN % NAMES_PER_PID}.${via}`, pid, via };
}

/**
 * In order of time. Pids would not do, as they start again from the lowest: the two copies of an event would be parted,
 * and an event could overtake the one that took its session into an excluded folder.
 */
export function* listInbox(stayAlive: () => void, fromMs = -Infinity): Generator<InboxFile> {
  const dir = inboxDir();
  const numbers: number[] = [];
  const times: number[] = [];
  for (const name of namesIn(dir)) {
    stayAlive();
    const [, pid, n, via] = NAME.exec(name) ?? [];
    if (!via) continue;
    const atMs = attempt(() => statSync(`${dir}/${name}`).mtimeMs) ?? 0;
    if (atMs < fromMs) continue;
    numbers.push(numberOf(Number(pid), Number(n), via as Via));
    times.push(atMs);
  }
  const by = (values: number[], a: number, b: number) => (values[a] ?? 0) - (values[b] ?? 0);
  const order = Uint32Array.from(times.keys()).sort((a, b) => by(times, a, b) || by(numbers, a, b));
  for (const index of order) yield fileOf(numbers[index] ?? 0);
}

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
