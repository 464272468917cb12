import type { Db } from "../db";
import { log } from "../log";
import { getMetrics } from "../metrics";
import { singleton } from "../singleton";

export interface Job {
  name: string;
  /** The pause between the end of one run and the start of the next. The first run is at start-up. */
  everyMs: number;
  /** A long run should return early once `stopping` is aborted. */
  run(db: Db, stopping: AbortSignal): Promise<unknown>;
}

interface Loop {
  wake(): void;
  stop(): Promise<void>;
}

/** A failing job waits at least this long, however often it is woken, and soon finds that an outage has ended. */
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15_000;

const loops = singleton("jobs", () => new Map<string, Loop>());

function startLoop(db: Db, job: Job): Loop {
  const stopping = new AbortController();
  let isWanted = false;
  let failures = 0;
  let endPause = () => {};

  function pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms).unref();
      endPause = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async function repeat(): Promise<void> {
    while (!stopping.signal.aborted) {
      isWanted = false;
      const endTimer = getMetrics().jobSeconds.startTimer({ name: job.name });
      try {
        await job.run(db, stopping.signal);
        failures = 0;
      } catch (err) {
        failures += 1;
        log.error({ err, job: job.name }, "job failed");
      }
      endTimer({ outcome: failures === 0 ? "ok" : "failed" });
      if (stopping.signal.aborted) return;
      if (failures > 0) await pause(Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LAST_RETRY_MS));
      else await pause(isWanted ? 0 : job.everyMs);
    }
  }

  const finished = repeat();
  return {
    wake() {
      isWanted = true;
      if (failures === 0) endPause();
    },
    stop() {
      stopping.abort();
      endPause();
      return finished;
    },
  };
}

export function startJobs(db: Db, jobs: Job[]): void {
  for (const job of jobs) if (!loops.has(job.name)) loops.set(job.name, startLoop(db, job));
}

/** Runs the job now, or once more after the run in progress. Does nothing in a process without jobs. */
export function wakeJob(name: string): void {
  loops.get(name)?.wake();
}

/** Waits for the runs in progress. */
export async function stopJobs(): Promise<void> {
  const running = [...loops.values()];
  loops.clear();
  await Promise.all(running.map((loop) => loop.stop()));
}
