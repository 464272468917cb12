import { setTimeout as sleep } from "node:timers/promises";
import { counted } from "@/lib/common/wording";
import { readDestination } from "../destination";
import { listBlocked, type OutboxFile } from "../spool/outbox";
import { listRejected } from "../spool/set-aside";
import { describeBlocked, describeOthersWaiting, lossesOf, mayOwnOthersWaiting, spoolStatus } from "../spool/status";
import { SendError } from "../transport/http";
import { adviceFor, withRetries } from "../transport/retry";
import { sendFiles } from "./drain-outbox";
import { isLeaseHeld, Lease } from "./lease";
import { Uploader } from "./uploader";
import { startUploader } from "./wake";

const HALF_WRITTEN_MS = 3000;

export interface FlushOptions {
  /** How long to go on trying a server that takes nothing. */
  waitSeconds: number;
  rejected?: boolean;
}

async function sendAll(uploader: Uploader): Promise<void> {
  uploader.checkDestination();
  uploader.sender.retryNow();
  await uploader.sendOutbox();
  await uploader.takeEvents();
  // From here, so that a slow server does not use up the wait.
  const deadline = performance.now() + HALF_WRITTEN_MS;
  while (uploader.inbox.incompleteCount > 0 && performance.now() < deadline) {
    await sleep(100);
    await uploader.takeEvents();
  }
  const isCaughtUp = await uploader.followTranscripts();
  const { outboxBytes, failure } = uploader.sender;
  if (outboxBytes > 0 || !isCaughtUp) throw failure ?? new SendError("another uploader took over");
  if (failure && mayOwnOthersWaiting(uploader.sender.destination)) throw failure;
}

/** The wait starts anew after each try that got something through. */
async function sendPatiently(uploader: Uploader, waitSeconds: number): Promise<void> {
  const step = async () => {
    const before = uploader.sender.sent;
    try {
      await sendAll(uploader);
      return true;
    } catch (error) {
      if (!(error instanceof SendError) || uploader.sender.sent <= before) throw error;
      await sleep(Math.min(error.retryAfterMs, waitSeconds * 1000));
      return false;
    }
  };
  while (!(await withRetries(waitSeconds * 1000, step)));
}

async function offerAgain(files: OutboxFile[], { sender }: Uploader): Promise<void> {
  for (const file of files) if (!(await sendFiles([file], sender))) throw sender.failure;
}

async function flush(uploader: Uploader, options: FlushOptions): Promise<boolean> {
  const { destination, served } = uploader.sender;
  // Listed first, so that what is refused in this run is not offered twice.
  const refused = [...listBlocked(served), ...(options.rejected ? listRejected(served) : [])];
  try {
    await sendPatiently(uploader, options.waitSeconds);
    await offerAgain(refused, uploader);
    await uploader.sender.heartbeat();
  } catch (error) {
    if (!(error instanceof SendError)) throw error;
    const waiting = counted(spoolStatus(destination).backlog, "record");
    throw new Error(`Still holding ${waiting}: ${error.message}. ${adviceFor(error, destination.kind === "local")}`);
  } finally {
    for (const note of [...lossesOf(spoolStatus(destination)), ...describeOthersWaiting(destination)])
      console.error(note);
  }
  const { sent, rejections } = uploader.sender;
  const { incompleteCount } = uploader.inbox;
  const blocked = describeBlocked(destination);
  if (sent > 0) console.log(`Sent ${counted(sent, "record")}.`);
  else if (!blocked) console.log("Nothing was waiting.");
  if (blocked) console.error(blocked);
  for (const reason of rejections) console.error(`The server rejected a record: ${reason}`);
  if (incompleteCount > 0)
    console.error(`Not sent: ${counted(incompleteCount, "event")} that a hook is still writing.`);
  return rejections.size === 0 && incompleteCount === 0 && !blocked;
}

/** Sends all that is waiting and prints the outcome. True if the server has it. */
export async function runFlush(options: FlushOptions): Promise<boolean> {
  const wasRunning = isLeaseHeld();
  const lease = await Lease.takeOver();
  try {
    return await flush(new Uploader(lease), options);
  } finally {
    lease.release();
    // Live transcripts still need following, and a backlog needs someone to see the server return.
    if (wasRunning || spoolStatus(readDestination()).backlog > 0) startUploader();
  }
}
