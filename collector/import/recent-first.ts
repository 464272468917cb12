import { closeSync, openSync, readSync } from "node:fs";
import { attempt } from "@/lib/common/errors";
import { DAY_MS } from "@/lib/common/time";
import type { ListedFile } from "./list-files";

const RECENT_MS = 7 * DAY_MS;
/** Most files have a time in their last page. Rows are seldom longer than the second size. */
const TAIL_BYTES = [4 * 1024, 64 * 1024];
/** About a second of work. */
const LARGE_BYTES = 32 * 1024 * 1024;

function lastRowMs({ path, bytes }: ListedFile): number | undefined {
  const fd = openSync(path, "r");
  try {
    for (const size of TAIL_BYTES) {
      const tail = Buffer.allocUnsafe(size);
      const text = tail.toString("latin1", 0, readSync(fd, tail, 0, size, Math.max(0, bytes - size)));
      const time = [...text.matchAll(/"timestamp":\s*"([^"]+)"/g)].at(-1)?.[1];
      if (time) return Date.parse(time);
    }
    return undefined;
  } finally {
    closeSync(fd);
  }
}

/**
 * The order in which the last seven days are on screen soonest: newest first, but a large file of those days after the
 * others. Copying or restoring a history makes all its files look new, so those that do are asked for their last row.
 */
export function recentFirst(files: ListedFile[], nowMs: number): ListedFile[] {
  const isRecent = (ms: number) => ms >= nowMs - RECENT_MS;
  const dated = files.map((file) => {
    // Opening a pipe, which has no size, would wait for its writer.
    const isAsked = isRecent(file.modifiedMs) && file.bytes > 0;
    const lastMs = (isAsked && attempt(() => lastRowMs(file))) || file.modifiedMs;
    return { file, lastMs, rank: isRecent(lastMs) ? Number(file.bytes > LARGE_BYTES) : 2 };
  });
  return dated.sort((a, b) => a.rank - b.rank || b.lastMs - a.lastMs).map(({ file }) => file);
}
