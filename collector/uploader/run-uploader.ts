import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/common/errors";
import { HOUR_MS } from "@/lib/common/time";
import { log } from "../log";
import { countInbox } from "../spool/inbox";
import { isSpoolFull } from "../spool/status";
import { InboxWatcher } from "./inbox-watcher";
import { isAskedToYield, Lease } from "./lease";
import { Uploader } from "./uploader";

const IDLE_MS = 60_000;
/** With a backlog it stays to see the server return. After that, the next hook, `start` or `flush` takes over. */
const IDLE_WITH_BACKLOG_MS = 12 * HOUR_MS;
/** Lets a hook finish writing, and a burst share one request. Offline nobody is waiting, so batches may grow. */
const GATHER_MS = { online: 60, offline: 500 };
const POLL_MS = 500;
/** A backlog or a long transcript gets this much time before new events have their turn. */
const TURN_MS = 200;

/** Works until idle, and then returns true; false if it was stopped or could not go on. */
async function work(lease: Lease, watcher: InboxWatcher): Promise<boolean> {
  const uploader = new Uploader(lease);
  let activeAtMs = performance.now();
  let followedAtMs = -Infinity;
  while (!lease.signal.aborted && !isAskedToYield()) {
    let hasMore = false;
    let isHeldUp = false;
    try {
      uploader.checkDestination();
      // Sending comes first, because on a full disk it is what makes room.
      await uploader.sendOutbox(TURN_MS);
      if ((await uploader.takeEvents()) > 0) activeAtMs = performance.now();
      if (performance.now() - followedAtMs > POLL_MS - 50) {
        hasMore = !(await uploader.followTranscripts(TURN_MS)) && !isSpoolFull();
        followedAtMs = hasMore ? -Infinity : performance.now();
      }
      hasMore ||= uploader.sender.outboxBytes > 0 && !uploader.sender.isBackingOff;
    } catch (error) {
      log(`The uploader is held up: ${messageOf(error)}`);
      isHeldUp = true;
      await sleep(POLL_MS);
    }
    const { outboxBytes, failure } = uploader.sender;
    if (hasMore) continue;
    if (performance.now() - activeAtMs > (outboxBytes > 0 || failure ? IDLE_WITH_BACKLOG_MS : IDLE_MS)) {
      await uploader.sender.heartbeat();
      return !isHeldUp;
    }
    await watcher.wait(POLL_MS, failure ? GATHER_MS.offline : GATHER_MS.online);
  }
  return false;
}

async function workOneLease(): Promise<boolean> {
  const lease = Lease.acquire();
  if (!lease) return false;
  Lease.forgetYield();
  const stop = () => lease.abort();
  process.once("SIGTERM", stop);
  const watcher = new InboxWatcher(stop);
  try {
    return await work(lease, watcher);
  } finally {
    process.off("SIGTERM", stop);
    watcher.close();
    lease.release();
  }
}

/** The background process that a hook starts. At most one works at a time. */
export async function runUploader(): Promise<void> {
  try {
    // A hook that saw the lease just before its release started no uploader, so its event is this one's.
    while ((await workOneLease()) && countInbox() > 0);
  } catch (error) {
    log(`The uploader stopped: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
