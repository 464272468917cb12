import { setTimeout as sleep } from "node:timers/promises";
import type { Step } from "../scenario";
import type { Person, Script } from "../script";

const STEP_LIMIT_MS = 120_000;

export interface Launch {
  binary: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  script: Script;
  /** A private folder that lasts as long as the scenario. */
  scratchDir: string;
  /** Keeps what the client showed, for a test to look at. */
  log(text: string): void;
}

/** One way to operate the client. */
export interface Driver {
  /** Absent where nobody is present. */
  person?: Person;
  /** Returns when the step and all that it set off are over. */
  play(step: Step): Promise<void>;
  /** Lets the client exit by itself. */
  finish(): Promise<void>;
  /** Ends whatever still runs. */
  kill(): unknown;
}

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
