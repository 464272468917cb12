import { log } from "../log";

const UPGRADING = "Upgrading the database";

/** Calls `step` until it gives null, and shows the share that it gives: in place on a terminal, else in the log. */
export async function showProgress(step: () => Promise<number | null>, onPercent?: () => unknown): Promise<void> {
  const { isTTY } = process.stderr;
  let shown: number | undefined;
  try {
    for (let share = await step(); share !== null; share = await step()) {
      const percent = Math.floor(share * 100);
      if (percent === shown) continue;
      shown = percent;
      if (isTTY) process.stderr.write(`\r${UPGRADING}: ${percent}%`);
      else log.info({ percent }, `${UPGRADING}: ${percent}%`);
      await onPercent?.();
    }
  } finally {
    if (isTTY && shown !== undefined) process.stderr.write("\n");
  }
}
