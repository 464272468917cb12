import { type Dirent, mkdirSync, opendirSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { codeOf, messageOf } from "@/lib/common/errors";

export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export const readText = (file: string) => unlessMissing(() => new TextDecoder().decode(readFileSync(file)).trim());

/** Reads a file that the collector itself wrote. */
export function readJson<T>(file: string): T | undefined {
  const text = readText(file);
  try {
    return text ? (JSON.parse(text) as T) : undefined;
  } catch (error) {
    throw new Error(`${file} is not valid JSON (${messageOf(error)}). Mend or delete it.`);
  }
}

export function isWithin(parent: string, path: string): boolean {
  const rest = relative(parent, path);
  return rest.split(sep)[0] !== ".." && !isAbsolute(rest);
}

export const makePrivateDir = (dir: string) => void mkdirSync(dir, { recursive: true, mode: 0o700 });

export function writePrivate(file: string, data: string | Buffer, { mode = 0o600, fsync = true } = {}): void {
  makePrivateDir(dirname(file));
  writeFileAtomic.sync(file, data, { mode, fsync });
}

export const writeJson = (file: string, value: unknown) => writePrivate(file, `${JSON.stringify(value, null, 2)}\n`);

/** Lists a folder of any size in constant memory. */
export function* namesIn(dir: string): Generator<string> {
  const handle = unlessMissing(() => opendirSync(dir, { bufferSize: 256 }));
  if (!handle) return;
  try {
    for (let entry: Dirent | null = handle.readSync(); entry; entry = handle.readSync()) yield entry.name;
  } finally {
    handle.closeSync();
  }
}

/** Fewer would have a long spool listed more often. With 20,000 the uploader passes its 80 MB. */
const FILES_PER_LISTING = 5000;

/** A folder is listed in no order, so all of it is read to find its first files, in bounded memory. */
export function firstInOrder<T>(files: Iterable<T>, compare: (a: T, b: T) => number): T[] {
  const first: T[] = [];
  let limit: T | undefined;
  for (const file of files) {
    if (limit && compare(file, limit) > 0) continue;
    if (first.push(file) === 2 * FILES_PER_LISTING) [limit] = first.sort(compare).splice(FILES_PER_LISTING);
  }
  return first.sort(compare).slice(0, FILES_PER_LISTING);
}
