import { constants } from "node:os";
import { digits } from "@/lib/common/wording";
import { withProgress } from "../progress";
import type { Input, Run } from "./input";
import { endRunningHooks, runHook } from "./run-hook";

export interface Pace {
  jobs: number;
  /** In seconds, as in a hook's settings. */
  timeout: number;
}

const LOG_EVERY_MS = 5000;

/** Gives the runs in the order of the inputs. */
export async function runAll(argv: string[], inputs: Input[], { jobs, timeout }: Pace): Promise<Run[]> {
  process.once("exit", endRunningHooks);
  for (const signal of ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  const runs: Run[] = [];
  const waiting = inputs.entries();
  let done = 0;
  const count = () => `${digits(done)} of ${digits(inputs.length)}`;
  const log = process.stderr.isTTY ? undefined : setInterval(() => console.error(`Ran ${count()}.`), LOG_EVERY_MS);
  await withProgress((draw) => {
    draw(0, count());
    const work = async () => {
      for (const [index, input] of waiting) {
        runs[index] = await runHook(argv, input, timeout * 1000);
        draw(++done / inputs.length, count());
      }
    };
    return Promise.all(Array.from({ length: jobs }, work));
  }).finally(() => clearInterval(log));
  return runs;
}
