import { firstOf, groupBy, latestAt } from "@/lib/common/lists";
import type { Fact, FactOf } from "@/lib/model/fact";
import { HOOK_LAG_MS } from "../correlate";
import type { Task, ToolCall } from "./calls";
import { isStep } from "./prompts";
import type { Turns } from "./turns";

type TaskFact = FactOf<"task">;

/** A notification waits for the running turn's next step. One that finds the session idle opens a turn at once. */
function undelayedRecords(facts: readonly Fact[], turns: Turns): Set<string> {
  const steps = facts.filter(isStep);
  const afterPause = turns.list.filter(({ at }) => at - (latestAt(steps, at - 1)?.at ?? at) > HOOK_LAG_MS);
  return new Set(afterPause.flatMap((turn) => turn.facts.map((fact) => fact.recordId)));
}

function endOf(reports: TaskFact[], undelayed: Set<string>): Task["end"] {
  const ends = reports.flatMap(({ at, lagMs, outcome, recordId }) =>
    outcome ? { at: at - (lagMs ?? 0), outcome, exact: lagMs !== undefined || undelayed.has(recordId) } : [],
  );
  // A subagent also reports when it stops to wait for background work of its own.
  const [first, last] = [ends[0], ends.at(-1)];
  return first && last && { ...(ends.findLast(({ exact }) => exact) ?? first), outcome: last.outcome };
}

/** Gives each call that went on in the background its task. A subagent that is resumed keeps its task id. */
export function attachTasks(calls: ToolCall[], facts: readonly Fact[], turns: Turns): void {
  const launches = groupBy(calls, (call) => firstOf(call.results, (result) => result.taskId));
  for (const call of [...launches.values()].flat()) call.task = { reports: [] };
  const reports = facts.filter((fact) => fact.kind === "task");
  if (reports.length === 0) return;
  const callById = new Map(calls.map((call) => [call.id, call]));
  for (const report of reports) {
    const launched = launches.get(report.taskId) ?? [];
    const call =
      launched.find(({ id }) => id === report.toolUseId) ??
      latestAt(launched, report.at) ??
      callById.get(report.toolUseId ?? "");
    if (!call) continue;
    call.task ??= { reports: [] };
    call.task.reports.push(report);
  }
  const undelayed = undelayedRecords(facts, turns);
  for (const { task } of calls) if (task) task.end = endOf(task.reports, undelayed);
}
