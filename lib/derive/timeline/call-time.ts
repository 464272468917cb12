import { HOOK_LAG_MS } from "../correlate";
import { type ToolCall, waitMsOf } from "./calls";

const LONGEST_MS = 2 ** 31 - 1;

/** How long a tool itself ran. */
export interface RunTime {
  runMs: number;
  /** It may have run for less: the time can hold a wait for a person, or for the notification to be delivered. */
  upperBound?: true;
}

const runTime = (ms: number, measured: boolean): RunTime => ({
  runMs: Math.min(LONGEST_MS, Math.max(0, ms)),
  upperBound: measured ? undefined : true,
});

/** When a call's work ended. For one in the background that is not when it returned. */
export function finishedAt({ endAt, task, run }: ToolCall): number | undefined {
  if (!task) return endAt;
  const at = run?.ending ? run.lastAt : task.end?.at;
  return at === undefined ? undefined : Math.max(at, endAt ?? at);
}

/** When the tool began to run, if a source shows it. Only hooks show a wait for permission. */
function launchedAt(call: ToolCall): number | undefined {
  if (call.endAt !== undefined && call.runMs !== undefined) return call.endAt - call.runMs;
  if (call.facts.some((fact) => fact.kind === "call" && fact.source === "hook")) return call.at + (waitMsOf(call) ?? 0);
  const returnedAtOnce = call.task && (call.endAt ?? Infinity) - call.at < HOOK_LAG_MS;
  return returnedAtOnce ? call.at : call.run?.at;
}

export function runTimeOf(call: ToolCall): RunTime | undefined {
  const endAt = finishedAt(call);
  if (endAt === undefined || call.results.some((result) => result.skipped)) return undefined;
  const startAt = launchedAt(call);
  if (startAt === undefined && call.facts[0].kind !== "call") return undefined;
  const endIsExact = !call.task || Boolean(call.run?.ending || call.task.end?.exact);
  return runTime(endAt - (startAt ?? call.at + (waitMsOf(call) ?? 0)), startAt !== undefined && endIsExact);
}
