import { groupBy, sumOf } from "@/lib/common/lists";
import type { BlockRow, HookRunRow } from "@/lib/model/rows";
import { bucketOf } from "@/lib/model/usage";
import type { Story } from "../story";
import { finalInputOf } from "../timeline/calls";
import { dueRunsOf } from "./due-runs";
import { type HookRun, hasFailed, isEventful } from "./hook-runs";
import { BLOCKS_ON } from "./refusals";

function failedOpen(run: HookRun, toolBlocks: Map<string, BlockRow>): boolean {
  if (!hasFailed(run)) return false;
  if (run.event === "PreToolUse") return !toolBlocks.has(run.call?.id ?? "");
  // A failed PermissionRequest hook leaves the decision to the person, and a timeout blocks a switch.
  return BLOCKS_ON.has(run.event) && !(run.event === "PreModelSwitch" && run.outcome === "timed_out");
}

function eventfulRow(run: HookRun, toolBlocks: Map<string, BlockRow>): HookRunRow {
  const { at, event, command, tool, outcome, exitCode, message, rewrote, injected } = run;
  return {
    at,
    event,
    command,
    tool,
    outcome,
    exitCode,
    message,
    rewrote,
    injected,
    runs: 1,
    totalMs: run.durationMs,
    failedOpen: failedOpen(run, toolBlocks),
    summary: run.call && finalInputOf(run.call)?.summary,
    spanId: run.id,
    toolUseId: run.call?.id,
  };
}

type Uneventful = Pick<HookRunRow, "at" | "event" | "command" | "tool" | "runs"> & { durationMs?: number };

function summedRows(outcome: "ok" | "due" | "batch", runs: Uneventful[]): HookRunRow[] {
  const groups = groupBy(runs, (run) => JSON.stringify([bucketOf(run.at), run.event, run.tool, run.command]));
  return Array.from(groups.values(), (group) => {
    const [{ at, event, command, tool }] = group;
    const timed = group.some((run) => run.durationMs !== undefined);
    return {
      at: bucketOf(at),
      event,
      command,
      tool,
      outcome,
      runs: sumOf(group, (run) => run.runs),
      totalMs: timed ? sumOf(group, (run) => run.durationMs) : undefined,
      rewrote: false,
      injected: false,
      failedOpen: false,
    };
  });
}

export function hookRowsOf(story: Story): HookRunRow[] {
  const { hookRuns: runs, toolBlocks } = story;
  const once = <Run>(run: Run) => ({ runs: 1, ...run });
  return [
    ...runs.filter(isEventful).map((run) => eventfulRow(run, toolBlocks)),
    ...summedRows("ok", runs.filter((run) => !isEventful(run) && run.isNamed).map(once)),
    ...summedRows(
      "batch",
      story.facts["hook-batch"].map((batch) => ({ runs: Math.min(batch.hooks, 1000), ...batch })),
    ),
    ...summedRows("due", dueRunsOf(story).map(once)),
  ];
}
