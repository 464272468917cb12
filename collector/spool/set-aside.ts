import { join } from "node:path";
import { counted } from "@/lib/common/wording";
import { log } from "../log";
import { setAsideDir } from "../paths";
import { capturedFilesIn, measure, type Refused, writeCaptured } from "./outbox";
import { listUnreadable } from "./unreadable";

const rejectedDir = (recipient: string) => join(setAsideDir(), `rejected-${recipient}`);

/** Rejected records keep the outbox's format, so that `flush --rejected` can offer them again. */
export function keepRejected(recipient: string, rejected: Refused[]): void {
  writeCaptured(rejectedDir(recipient), rejected);
  log(`The server rejected ${counted(rejected.length, "record")}: ${rejected[0]?.reason}`);
}

export const listRejected = (recipients: string[]) => capturedFilesIn(recipients.map(rejectedDir));

export const countSetAside = (recipients: string[]) =>
  measure(listRejected(recipients)).records + listUnreadable().length;
