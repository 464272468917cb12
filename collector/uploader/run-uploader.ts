import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/common/errors";
import { HOUR_MS } from "@/lib/common/time";
import { log } from "../log";
import { countInbox } from "../spool/inbox";
import { isSpoolFull } from "../spool/status";
import { Doorbell } from "./doorbell";
import { isAskedToYield, Lease } from "./lease";
import { Shift } from "./shift";

const IDLE_MS = 60_000;
/** With a backlog it stays to see the server return. After that, the next hook, `start` or `flush` takes over. */
const IDLE_WITH_BACKLOG_MS = 12 * HOUR_MS;
/** Lets a hook finish writing, and a burst share one request. Offline nobody is waiting, so batches may grow. */
const GATHER_MS = { online: 60, offline: 500 };
const POLL_MS = 500;
/** A backlog or a long transcript gets this much time before new events have their turn. */
const TURN_MS = 200;

/** Works until idle, and then returns true; false if it was stopped or could not go on. */
async function work(lease: Lease, doorbell: Doorbell): Promise<boolean> {
  const shift = new Shift(lease);
  let activeAtMs = performance.now();
  let followedAtMs = -Infinity;
  while (!lease.signal.aborted && !isAskedToYield()) {
    let hasMore = false;
    let isHeldUp = false;
    try {
      shift.checkDestination();
      // Sending comes first, because on a full disk it is what makes room.
      await shift.sendBacklog(TURN_MS);
      if ((await shift.takeEvents()) > 0) activeAtMs = performance.now();
      if (performance.now() - followedAtMs > POLL_MS - 50) {
        hasMore = !(await shift.followTranscripts(TURN_MS)) && !isSpoolFull();
        followedAtMs = hasMore ? -Infinity : performance.now();
      }
      hasMore ||= shift.courier.outboxBytes > 0 && !shift.courier.isBackingOff;
    } catch (error) {
      log(`The uploader is held up: ${messageOf(error)}`);
      isHeldUp = true;
      await sleep(POLL_MS);
    }
    const { outboxBytes, failure } = shift.courier;
    if (hasMore) continue;
    if (performance.now() - activeAtMs > (outboxBytes > 0 || failure ? IDLE_WITH_BACKLOG_MS : IDLE_MS)) {
      await shift.courier.heartbeat();
      return !isHeldUp;
    }
    await doorbell.wait(POLL_MS, failure ? GATHER_MS.offline : GATHER_MS.online);
  }
  return false;
}

async function workOneLease(): Promise<boolean> {
  const lease = Lease.acquire();
  if (!lease) return false;
  Lease.forgetYield();
  const stop = () => lease.abort();
  process.once("SIGTERM", stop);
  const doorbell = new Doorbell(stop);
  try {
    return await work(lease, doorbell);
  } finally {
    process.off("SIGTERM", stop);
    doorbell.close();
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
