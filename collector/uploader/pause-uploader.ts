import { attempt } from "@/lib/common/errors";
import { NO_SERVER, readDestination } from "../destination";
import { Lease } from "./lease";
import { Uploader } from "./uploader";

const LAST_SENDING_MS = 2000;

/** Does `work` while no uploader runs. */
export async function whileUploaderPaused(work: (lease: Lease) => void | Promise<void>): Promise<void> {
  const lease = await Lease.takeOver();
  try {
    await work(lease);
  } finally {
    lease.release();
  }
}

/**
 * Comes before a change of connection, so that no event in the inbox is taken for the next one's. The present server
 * gets a last chance. What the hooks leave meanwhile goes straight to its outbox, which takes no time.
 */
export async function emptyInbox(lease: Lease): Promise<void> {
  for (const destination of [attempt(readDestination) ?? NO_SERVER, NO_SERVER]) {
    const uploader = new Uploader(lease, destination);
    if (destination.connection) await uploader.sendOutbox(LAST_SENDING_MS);
    await uploader.takeEvents();
    await uploader.followTranscripts();
  }
}
