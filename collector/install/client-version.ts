import { closeSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { compareVersions } from "@/lib/common/lists";
import { DAY_MS } from "@/lib/common/time";
import { readJson } from "../files";
import { claudeProjectsDir } from "../paths";
import { findTranscripts } from "../transcripts/find-transcripts";
import { parseLine } from "../transcripts/rows";

const TAIL_BYTES = 512 * 1024;
const FILES_TO_TRY = 5;
/** Claude Code updates itself, so an older session says little about the next one. */
const RECENT_MS = 14 * DAY_MS;

export const OLDEST_CLIENT = "2.1.251";

export const isOlder = (version: string | undefined, than: string) =>
  version !== undefined && compareVersions(version, than) < 0;

function versionIn(path: string, size: number): string | undefined {
  const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
  const fd = openSync(path, "r");
  attempt(() => readSync(fd, tail, 0, tail.length, size - tail.length));
  closeSync(fd);
  const rows = tail
    .toString()
    .split("\n")
    .flatMap((line) => parseLine(line).rows);
  const last = rows.findLast((row) => typeof row.version === "string" && typeof row.timestamp === "string");
  return last && Date.now() - Date.parse(`${last.timestamp}`) < RECENT_MS ? `${last.version}` : undefined;
}

function versionOfLatestSession(): string | undefined {
  const files = [...findTranscripts(claudeProjectsDir(), () => {})].flatMap((path) => {
    const stats = attempt(() => statSync(path));
    return stats?.isFile() ? [{ path, stats }] : [];
  });
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs).slice(0, FILES_TO_TRY)) {
    const version = attempt(() => versionIn(path, stats.size));
    if (version) return version;
  }
  return undefined;
}

/** Claude Code's own installer and Homebrew put the version in the program's path. */
const VERSIONED_PATH = /[\\/](?:claude[\\/]versions|Caskroom[\\/]claude-code[^\\/]*)[\\/](\d+\.\d+\.\d+)/;

function versionOfPackage(dir: string): string | undefined {
  const manifest = attempt(() => readJson<{ name: string; version: string }>(join(dir, "package.json")));
  if (manifest?.name?.startsWith("@anthropic-ai/claude-code")) return manifest.version;
  return dirname(dir) === dir ? undefined : versionOfPackage(dirname(dir));
}

/** Told from where the program lies, since running it could start an update or a sign-in. */
function versionOnPath(): string | undefined {
  const dirs = (process.env.PATH ?? "").split(delimiter);
  const program = dirs.map((dir) => attempt(() => realpathSync(join(dir, "claude")))).find(Boolean);
  return program && (VERSIONED_PATH.exec(program)?.[1] ?? versionOfPackage(dirname(program)));
}

/** A recent session comes first, because the `claude` on PATH need not be what an editor runs. */
export const clientVersion = (): string | undefined => versionOfLatestSession() ?? versionOnPath();
