import { groupBy, sumOf } from "@/lib/common/lists";
import type { BlockRow, HookRunRow } from "@/lib/model/rows";
import { bucketOf } from "@/lib/model/usage";
import type { MergedFacts } from "../merge";
import { finalInputOf } from "../timeline/calls";
import type { Verdicts } from "../verdicts";
import { type DueRun, dueRunsOf } from "./due-runs";
import { hasSoleHook } from "./hook-culprit";
import { type HookRun, hasFailed, isEventful } from "./hook-runs";
import { answerTo, hasAsked } from "./questions";
import { BLOCKS_ON } from "./refusals";

const quietRow = (at: number, event: string, outcome: HookRunRow["outcome"]): HookRunRow => ({
  at,
  event,
  outcome,
  runs: 1,
  rewrote: false,
  injected: false,
  failedOpen: false,
  named: false,
  counted: false,
  blocked: false,
  badAnswer: false,
});

function failedOpen(run: HookRun, toolBlocks: Map<string, BlockRow>): boolean {
  if (!hasFailed(run) || run.blocks) return false;
  if (run.event === "PreToolUse") return !toolBlocks.has(run.call?.id ?? "");
  // A failed PermissionRequest hook leaves the decision to the person, and a timeout blocks a switch.
  return BLOCKS_ON.has(run.event) && !(run.event === "PreModelSwitch" && run.outcome === "timed_out");
}

function runRow(run: HookRun, merged: MergedFacts): HookRunRow {
  const { at, event, command, tool, outcome, exitCode, message, rewrote, injected } = run;
  const row = Object.assign(quietRow(at, event, outcome), {
    command,
    tool,
    named: run.isNamed,
    totalMs: run.durationMs,
  });
  if (!isEventful(run) && !hasAsked(run)) return row;
  return {
    ...row,
    exitCode,
    message,
    rewrote,
    injected,
    failedOpen: failedOpen(run, merged.toolBlocks),
    badAnswer: run.facts.some((fact) => fact.badAnswer),
    summary: run.call && finalInputOf(run.call)?.summary,
    toolUseId: run.call?.id,
    ...(hasAsked(run) && answerTo(run, merged)),
    // Only an eventful run has a span of its own.
    ...(isEventful(run) && { spanId: run.id }),
  };
}

/** A hook that denies a tool call leaves no run behind, so its block stands for one. */
function blockRow({ at, event = "unknown", tool, reason, summary, spanId, id, kind }: BlockRow): HookRunRow {
  return {
    ...quietRow(at, event, "blocked"),
    tool,
    message: reason,
    summary,
    spanId,
    toolUseId: kind === "tool" ? id : undefined,
  };
}

/** The rows of the runs that were seen, by a key that lasts. Exactly one stands for each block by a hook. */
export function seenRows(merged: MergedFacts, blocks: BlockRow[]): Map<string, HookRunRow> {
  const runs = merged.hookRuns.filter((run) => isEventful(run) || run.isNamed);
  const rows = new Map(runs.map((run) => [run.key, runRow(run, merged)]));
  const byRecord = groupBy(runs, (run) => run.facts[0].recordId);
  for (const block of blocks.filter(({ by }) => by === "hook")) {
    const reported = block.evidence
      .flatMap(({ recordId }) => byRecord.get(recordId) ?? [])
      .filter((run) => run.event === block.event && (!run.call || run.call.id === block.id))
      .map((run) => rows.get(run.key))
      .find((row) => row?.spanId && !row.blocked);
    const row = reported ?? blockRow(block);
    if (!reported) rows.set(block.id, row);
    row.blocked = true;
    row.message ??= block.reason;
    row.summary ??= block.summary;
    if (row.named) continue;
    const sole = merged.verdicts.of(`sole hook ${block.id}`, block.at, () =>
      hasSoleHook(block) ? { named: true, text: block.hook } : { named: false },
    );
    row.named = sole.named;
    row.command = sole.text;
  }
  return rows;
}

/** Marks the runs that no due run covers, so that a hook's total is a plain sum, also once its name has expired. */
function countUncovered(seen: Map<string, HookRunRow>, due: DueRun[], verdicts: Verdicts): void {
  const hookOf = ({ event, command }: DueRun | HookRunRow) => `${event} ${command}`;
  const counted = due.filter(({ outcome }) => outcome === "due");
  const byHook = groupBy(counted, hookOf);
  const events = new Set(counted.map(({ event }) => event));
  for (const [key, row] of seen) {
    // A run without a name is most likely that of a hook which was due.
    const isCovered = row.named ? byHook.get(hookOf(row))?.pop() !== undefined : events.has(row.event);
    row.counted = !verdicts.of(`covered ${key}`, row.at, () => ({ isCovered })).isCovered;
  }
}

function summed(rows: HookRunRow[]): HookRunRow[] {
  const groups = groupBy(rows, ({ at, event, tool, command, outcome, counted, totalMs }) =>
    JSON.stringify([bucketOf(at), event, tool, command, outcome, counted, totalMs === undefined]),
  );
  return Array.from(groups.values(), (group) => ({
    ...group[0],
    at: bucketOf(group[0].at),
    runs: sumOf(group, (row) => row.runs),
    totalMs: group[0].totalMs === undefined ? undefined : sumOf(group, (row) => row.totalMs),
  }));
}

/** `blocks` are the segment's, each with its hook. */
export function hookRowsOf(merged: MergedFacts, blocks: BlockRow[]): HookRunRow[] {
  const [seen, due] = [seenRows(merged, blocks), dueRunsOf(merged)];
  countUncovered(seen, due, merged.verdicts);
  const rows = [...seen.values()];
  const batches = merged.facts["hook-batch"].map(({ at, event, tool, hooks, durationMs }) =>
    Object.assign(quietRow(at, event, "batch"), { tool, runs: Math.min(hooks, 1000), totalMs: durationMs }),
  );
  const dueRows = due.map(({ at, event, outcome, command }) =>
    Object.assign(quietRow(at, event, outcome), { command, named: true, counted: outcome === "due" }),
  );
  return [
    ...rows.filter((row) => row.spanId),
    ...summed([...rows.filter((row) => !row.spanId), ...batches, ...dueRows]),
  ];
}
