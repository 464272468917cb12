import { existsSync, readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import writeFileAtomic from "write-file-atomic";
import { ingestTokenFile, tokenFile, urlFile, urlLockFile } from "@/collector/paths";
import { answerRequests } from "@/collector/service/control";
import { wakeCollector } from "@/collector/uploader/wake";
import { isListening, tryLock } from "@/lib/common/local-socket";
import type { DatabaseLocation } from "@/lib/server/db/open";
import { rememberLocation } from "./location";

const STANDBY_POLL_MS = 200;

interface LocalServer extends DatabaseLocation {
  url: string;
  token: string;
  ingestToken: string;
}

const read = (file: string) => (existsSync(file) ? readFileSync(file, "utf8").trim() : null);
const write = (file: string, text: string) => writeFileAtomic.sync(file, `${text}\n`, { mode: 0o600 });

/** How the other commands find the server of this home. */
export function readLocalServer() {
  return { url: read(urlFile()), token: read(tokenFile()), ingestToken: read(ingestTokenFile()) };
}

/** The address comes last, so that whoever finds it finds the tokens too. */
function writeLocalServer(server: LocalServer): void {
  rememberLocation(server);
  write(tokenFile(), server.token);
  write(ingestTokenFile(), server.ingestToken);
  write(urlFile(), server.url);
}

/**
 * Makes this the server that the home's commands find. Of several on one home the first keeps that place, and another
 * takes it when that one ends, however it ends. Returns a function that gives the place up.
 */
export async function announceLocalServer(server: LocalServer): Promise<() => Promise<void>> {
  const lockFile = urlLockFile();
  let lock: { release(): void } | null = null;
  let isStopping = false;

  async function tryToAnnounce(): Promise<void> {
    lock ??= (await isListening(lockFile)) ? null : await tryLock(lockFile, answerRequests());
    if (lock) writeLocalServer(server);
  }

  async function standBy(): Promise<void> {
    while (!lock && !isStopping) {
      await sleep(STANDBY_POLL_MS);
      // A home that cannot be written to just now must not end a server that is at work.
      await tryToAnnounce().catch(() => {});
      if (lock && !isStopping) wakeCollector();
    }
  }

  await tryToAnnounce();
  const standing = standBy();
  return async () => {
    isStopping = true;
    await standing;
    if (!lock) return;
    // Keeps collectors from sending to whatever takes the port next.
    rmSync(urlFile(), { force: true });
    lock.release();
    lock = null;
  };
}
