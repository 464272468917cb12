import { rmSync } from "node:fs";
import { join } from "node:path";
import { MINUTE_MS } from "@/lib/common/time";
import { namesIn, writePrivate } from "../files";
import { followersDir } from "../paths";
import { isAlive } from "../uploader/lease";
import { changedAtMs } from "./listings";

const RENEW_MS = MINUTE_MS;
/** After this long, the pid may be another process's. */
const EXPIRY_MS = 3 * RENEW_MS;

const fileOf = (pid: number | string) => join(followersDir(), `${pid}`);
const ageMs = (pid: number | string) => Math.abs(Date.now() - changedAtMs(fileOf(pid)));
const runs = (pid: string) => ageMs(pid) < EXPIRY_MS && isAlive(Number(pid));

/** Only `doctor` asks. Followers need not know of each other. */
export const isFollowerRunning = () => [...namesIn(followersDir())].some(runs);

export function notePresence(): void {
  if (ageMs(process.pid) < RENEW_MS) return;
  for (const pid of [...namesIn(followersDir())])
    if (/^\d+$/.test(pid) && !runs(pid)) rmSync(fileOf(pid), { force: true });
  writePrivate(fileOf(process.pid), "", { fsync: false });
}

export const noteAbsence = () => rmSync(fileOf(process.pid), { force: true });
