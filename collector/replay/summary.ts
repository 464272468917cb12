import { CUT_MARK, MASK } from "@/lib/common/mask";
import type { ActionVerdict } from "@/lib/model/block";
import { textOf } from "@/lib/sources/fields";
import type { Input, Inputs, Run } from "./input";
import { gaveFeedback, hasFailed, RESULT_LABELS, type Result, verdictAfter, verdictOf } from "./judge";

export interface Compared extends Run {
  was: ActionVerdict;
  now: ActionVerdict;
  hasChanged: boolean;
}

/** A test set also notices a hook that has begun to crash, which leaves a call allowed. */
export function compare(run: Run): Compared {
  const { event, was } = run.input;
  if (typeof was === "string") {
    return { ...run, was: verdictOf(event, was), now: verdictOf(event, run.result), hasChanged: was !== run.result };
  }
  const now = verdictAfter(event, run.result, was);
  return { ...run, was: was.verdict, now, hasChanged: now !== was.verdict };
}

const countHolding = (inputs: Input[], mark: string) =>
  inputs.filter(({ payload }) => JSON.stringify(payload).includes(mark)).length;

/** How the inputs differ from what Claude Code gave. */
export const alterationsOf = ({ inputs, leftOut }: Inputs) => ({
  masked: countHolding(inputs, MASK),
  cut: countHolding(inputs, CUT_MARK),
  ...leftOut,
});

export function timesOf(runs: Run[]) {
  const sorted = runs.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const [low, high, slowest] = [sorted[Math.floor(middle)], sorted[Math.ceil(middle)], sorted.at(-1)];
  if (low === undefined || high === undefined || slowest === undefined) return { medianMs: null, slowestMs: null };
  return { medianMs: Math.round((low + high) / 2), slowestMs: Math.round(slowest) };
}

export const countsOf = (runs: Run[]) =>
  (Object.keys(RESULT_LABELS) as Result[]).map(
    (result) => [result, runs.filter((run) => run.result === result).length] as const,
  );

const describe = ({ input: { payload, summary, link }, result, reason }: Run) => ({
  sessionId: textOf(payload.session_id) ?? null,
  toolUseId: textOf(payload.tool_use_id) ?? null,
  summary: summary ?? null,
  result,
  reason: reason?.trim() ?? null,
  link,
});

/** What `--json` prints. */
export function toJson(runs: Compared[], inputs: Inputs) {
  const counted = (verdict: ActionVerdict) =>
    runs.filter(({ input, result }) => verdictOf(input.event, result) === verdict).length;
  const failures = runs.filter(({ result }) => hasFailed(result));
  return {
    runs: runs.length,
    allowed: counted("allowed"),
    asked: counted("asked"),
    blocked: counted("blocked"),
    failed: failures.length,
    results: Object.fromEntries(countsOf(runs)),
    ...timesOf(runs),
    ...alterationsOf(inputs),
    changed: runs
      .filter(({ hasChanged }) => hasChanged)
      .map((run) => ({ ...describe(run), was: run.was, now: run.now })),
    failures: failures.map(describe),
    feedback: runs.filter(({ result }) => gaveFeedback(result)).map(describe),
  };
}
