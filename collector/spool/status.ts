import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "@/lib/common/errors";
import { counted } from "@/lib/common/wording";
import type { Destination } from "../destination";
import { log } from "../log";
import { droppedFile, setAsideDir, spoolFullFile } from "../paths";
import { readPolicy } from "../policy";
import { readHistory } from "../routing/history";
import { isAbout, nameOfRecipient, recipientsServedBy } from "../routing/recipients";
import { countInbox } from "./inbox";
import { countWaiting, listBlocked, measure, type Refused, readOutboxFile, waitingByRecipient } from "./outbox";
import { countSetAside } from "./set-aside";

export interface SpoolStatus {
  backlog: number;
  dropped: number;
  setAside: number;
}

/** The recipients whose waiting records a destination may have. */
export const servedBy = (destination: Destination) =>
  recipientsServedBy(destination, readHistory().recipients, attempt(readPolicy));

/** Counts nothing that waits for another server or person. */
export function spoolStatus(destination: Destination): SpoolStatus {
  const served = servedBy(destination);
  return {
    backlog: countInbox() + countWaiting(served),
    // A hook adds one byte for each event that it cannot keep.
    dropped: statSync(droppedFile(), { throwIfNoEntry: false })?.size ?? 0,
    setAside: countSetAside(served),
  };
}

/** Records wait under an earlier token for this address, and its server has yet to say whose the present one is. */
export function mayOwnOthersWaiting(destination: Destination): boolean {
  const { connection } = destination;
  if (!connection || isAbout(attempt(readPolicy), connection)) return false;
  const { recipients } = readHistory();
  return [...waitingByRecipient(servedBy(destination)).keys()].some((id) => recipients[id]?.url === connection.url);
}

/** A line for each other server or person that records wait for. */
export function describeOthersWaiting(destination: Destination): string[] {
  const { recipients } = readHistory();
  const counts = new Map<string, number>();
  for (const [id, count] of waitingByRecipient(servedBy(destination))) {
    const name = nameOfRecipient(id, recipients);
    counts.set(name, (counts.get(name) ?? 0) + count);
  }
  return [...counts].map(
    ([name, count]) =>
      `Kept ${counted(count, "unsent record")} for ${name}, until this machine is connected that way again.`,
  );
}

/** Says which records a proxy holds up, if any. */
export function describeBlocked(destination: Destination): string | null {
  const files = [...listBlocked(servedBy(destination))];
  if (!files[0]) return null;
  const [first] = readOutboxFile(files[0]).entries as Refused[];
  return (
    `Still holding ${counted(measure(files).records, "record")} in ${dirname(files[0].path)}: ${first?.reason}. ` +
    "Other records get through, and the token is good. Ask the server's owner to exempt /api/v1/events from the " +
    "proxy's or firewall's content rules, then run `hookscope flush`."
  );
}

export const isSpoolFull = () => existsSync(spoolFullFile());

/** While the flag stands, hooks count new events instead of keeping them. */
export function markSpoolFull(isFull: boolean): void {
  if (isFull === isSpoolFull()) return;
  log(isFull ? "The spool is full: new events are dropped and counted." : "The spool has room again.");
  attempt(() => (isFull ? writeFileSync(spoolFullFile(), "", { mode: 0o600 }) : rmSync(spoolFullFile())));
}

export function lossesOf({ dropped, setAside }: SpoolStatus): string[] {
  return [
    dropped > 0 &&
      `Dropped ${counted(dropped, "event")} while the spool or the disk was full. Delete ${droppedFile()} to clear this.`,
    setAside > 0 &&
      `Set aside ${counted(setAside, "event")} as unreadable or rejected. Look in ${setAsideDir()}, and delete it to clear this.`,
  ].filter((text) => text !== false);
}
