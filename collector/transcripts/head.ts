import { closeSync, openSync, readSync } from "node:fs";
import { attempt } from "@/lib/common/errors";

const HEAD_BYTES = 1024 * 1024;
const SESSION_IN_PATH = /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:\.jsonl$|[\\/]subagents[\\/])/i;

/** The first session, folder and time that a file names. */
export interface Head {
  sessionId: string | undefined;
  cwd: string | undefined;
  timestamp: string | undefined;
  /** How the client was started: `cli` in a terminal, `sdk-cli` with `-p`, `sdk-ts`. */
  entrypoint: string | undefined;
}

function readHead(fd: number, path: string): Head {
  const buffer = Buffer.allocUnsafe(HEAD_BYTES);
  const head = buffer.subarray(0, readSync(fd, buffer, 0, HEAD_BYTES, 0));
  const firstValueOf = (field: string) => {
    const at = head.indexOf(`"${field}":`);
    const json = at < 0 ? undefined : /^"\w+":\s*("(?:[^"\\]|\\.)+")/.exec(head.toString("utf8", at, at + 8192))?.[1];
    return json && attempt(() => JSON.parse(json) as string);
  };
  return {
    sessionId: firstValueOf("sessionId") ?? SESSION_IN_PATH.exec(path)?.[1],
    cwd: firstValueOf("cwd"),
    timestamp: firstValueOf("timestamp"),
    entrypoint: firstValueOf("entrypoint"),
  };
}

export function headOf(path: string): Head {
  const fd = openSync(path, "r");
  try {
    return readHead(fd, path);
  } finally {
    closeSync(fd);
  }
}

/** For a file's first rows, which can lack these. It is read once, and only if they do. */
export function lazyHead(fd: number, path: string): () => Head {
  let head: Head | undefined;
  return () => {
    head ??= readHead(fd, path);
    return head;
  };
}
