import { chmodSync, mkdirSync } from "node:fs";
import type { Socket } from "node:net";
import { serverLockFile } from "@/collector/paths";
import { tryLock } from "@/lib/common/local-socket";

export function prepareHome(home: string): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  chmodSync(home, 0o700);
}

/** Held by the one server, or restore, that uses the home's embedded database. */
export const tryLockHome = (onConnection?: (socket: Socket) => void) => tryLock(serverLockFile(), onConnection);
