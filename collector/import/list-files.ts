import { statSync } from "node:fs";
import { resolve } from "node:path";
import { codeOf, messageOf } from "@/lib/common/errors";
import { findTranscripts, isFolder } from "../transcripts/find-transcripts";
import type { ImportReport } from "./report";

export interface ListedFile {
  path: string;
  bytes: number;
  modifiedMs: number;
}

const REASONS: Record<string, string> = { ENOENT: "it does not exist", EACCES: "permission denied" };

export const reasonOf = (error: unknown) => REASONS[codeOf(error) ?? ""] ?? messageOf(error);

/** The transcripts that the paths name or hold. A session's file brings its subagents' files. */
export function listFiles(paths: string[], report: ImportReport): ListedFile[] {
  const fail = (path: string, error: unknown) => void report.failures.set(path, reasonOf(error));
  const found = paths.flatMap((given) => {
    const path = resolve(given);
    if (isFolder(path)) return [...findTranscripts(path, fail)];
    const sessionDir = path.replace(/\.jsonl$/, "");
    return [path, ...(isFolder(sessionDir) ? findTranscripts(sessionDir, fail) : [])];
  });
  return [...new Set(found)].flatMap((path) => {
    try {
      const { size, mtimeMs } = statSync(path);
      return [{ path, bytes: size, modifiedMs: mtimeMs }];
    } catch (error) {
      fail(path, error);
      return [];
    }
  });
}
