import { readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { attempt, messageOf } from "@/lib/common/errors";
import { compareText } from "@/lib/common/lists";
import { isJsonObject, type JsonObject, type RecordLine } from "@/lib/model/record";
import { FILES_PER_LISTING, firstInOrder, namesIn } from "../files";
import { shortHash } from "../identity";
import { inboxDir } from "../paths";

/** An inbox file is `PID-N.VIA`: written by the hook in settings, by the plugin's hook, or by `spoolRecord`. */
type Via = "settings" | "plugin" | "record";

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

interface Written {
  name: string;
  atMs: number;
}

const byAge = (a: Written, b: Written) => a.atMs - b.atMs || compareText(a.name, b.name);

function* writtenAfter(last: Written | undefined, stayAlive: () => void): Generator<Written> {
  const dir = inboxDir();
  for (const name of namesIn(dir)) {
    stayAlive();
    if (!NAME.test(name)) continue;
    const file = { name, atMs: attempt(() => statSync(`${dir}/${name}`).mtimeMs) ?? 0 };
    if (!last || byAge(last, file) < 0) yield file;
  }
}

/**
 * In order of time. Pids would not do, as they start again from the lowest: the two copies of an event would be parted,
 * and an event could overtake the one that took its session into an excluded folder.
 */
export function* listInbox(stayAlive: () => void): Generator<InboxFile> {
  let last: Written | undefined;
  do {
    const oldest = firstInOrder(writtenAfter(last, stayAlive), byAge);
    for (const { name } of oldest) yield { name, pid: Number.parseInt(name, 10), via: extname(name).slice(1) as Via };
    last = oldest[FILES_PER_LISTING - 1];
  } while (last);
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
