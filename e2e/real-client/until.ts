import { setTimeout as sleep } from "node:timers/promises";

const STEP_LIMIT_MS = 120_000;

/** Asks until `holds`, or until the time is up. Says whether it held. */
export async function holdsWithin(limitMs: number, holds: () => unknown): Promise<boolean> {
  const deadlineMs = Date.now() + limitMs;
  while (!(await holds())) {
    if (Date.now() > deadlineMs) return false;
    await sleep(100);
  }
  return true;
}

export class Stalled extends Error {}

export async function until(holds: () => unknown, describe: () => string | Promise<string>) {
  if (await holdsWithin(STEP_LIMIT_MS, holds)) return;
  throw new Stalled(await describe());
}
