import { setTimeout as sleep } from "node:timers/promises";

/** Waits for the next hour or UTC day to begin if less than `neededMs` are left of this one. */
export async function stayWithin(periodMs: number, neededMs: number): Promise<void> {
  const leftMs = periodMs - (Date.now() % periodMs);
  // Well past the turn, since a test may date its events a few seconds back.
  if (leftMs < neededMs) await sleep(leftMs + 5000);
}
