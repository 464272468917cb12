import { setTimeout as sleep } from "node:timers/promises";
import { attempt, messageOf } from "@/lib/common/errors";
import { copyCollector } from "../install/bin-folder";
import { log } from "../log";
import { runFlush } from "../uploader/flush";
import { isLeaseHeld } from "../uploader/lease";
import { startUploader } from "../uploader/wake";
import { describeFollowing } from "./describe";
import { followedFolders } from "./followed-folders";
import { listNotices } from "./notices";
import { noteAbsence, notePresence } from "./presence";
import { Scanner } from "./scanner";

/** A slow scan is followed by a longer pause, so that it takes no more than a five-hundredth of a core. */
const PAUSE_MS = { least: 5000, most: 30_000, perScanMs: 500 };
const FLUSH_WAIT_SECONDS = 5;

let hasUpgradedCollector = false;

function handOver(): void {
  attempt(notePresence);
  if (listNotices().length === 0 || isLeaseHeld()) return;
  // An older uploader would leave the notices lying. Only once, so that a later upgrade is not undone.
  if (!hasUpgradedCollector) attempt(copyCollector);
  hasUpgradedCollector = true;
  startUploader();
}

async function followUntil(signal: AbortSignal): Promise<void> {
  const scanner = new Scanner();
  let lastScanMs = 0;
  while (!signal.aborted) {
    let scanMs = 0;
    try {
      scanMs = await scanner.scan();
      if (followedFolders().length > 0) handOver();
    } catch (error) {
      log(`The follower is held up: ${messageOf(error)}`);
    }
    // One slow scan, such as the first, says little about the next.
    const pauseMs = Math.min(scanMs, lastScanMs) * PAUSE_MS.perScanMs;
    lastScanMs = scanMs;
    await sleep(Math.min(Math.max(pauseMs, PAUSE_MS.least), PAUSE_MS.most), null, { signal }).catch(() => {});
  }
}

/** Looks for sessions without hooks until it is stopped. It reads no rows and sends nothing: that is the uploader's. */
export function startFollower(): { stop(): void } {
  const stopping = new AbortController();
  process.once("exit", () => attempt(noteAbsence));
  void followUntil(stopping.signal);
  return { stop: () => stopping.abort() };
}

export function runFollower(): void {
  const { stop } = startFollower();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, stop);
  console.log(describeFollowing());
}

/** True once the server has all that was found. */
export async function followOnce(): Promise<boolean> {
  console.log(describeFollowing());
  await new Scanner().scan();
  return runFlush({ waitSeconds: FLUSH_WAIT_SECONDS });
}
