import { groupBy } from "@/lib/common/lists";
import type { BlockOutcome } from "@/lib/model/lead";
import type { BlockRow } from "@/lib/model/rows";
import type { AnalysedCall } from "@/lib/rules/match";
import { shapeOf } from "@/lib/rules/shape";
import { causeOf } from "../correlate";
import type { MergedFacts } from "../merge";
import { culpritOf } from "./culprit";
import { hookCountsOf } from "./hook-counts";
import { hookCulpritOf } from "./hook-culprit";

/** The record of a `continue: false` names no hook, but the run that gave the same reason does. */
function turnEnder({ kind, at, event, reason }: BlockRow, { hookRuns }: MergedFacts): string | undefined {
  if (kind !== "turn" || reason === undefined) return undefined;
  return causeOf(hookRuns, at, (run) => run.event === event && run.message === reason)?.command;
}

/** Each block with the rule or hook behind it, its shape, and what the model did next. */
export function explainedBlocks(merged: MergedFacts, outcomes: Map<string, BlockOutcome>): BlockRow[] {
  if (merged.blocks.length === 0) return [];
  const { policies } = merged;
  const callById = new Map(merged.calls.map((call) => [call.id, call]));
  const runsByCall = groupBy(merged.hookRuns, (run) => run.call?.id);
  const countsOn = hookCountsOf(merged.facts["hook-batch"]);

  return merged.blocks.map((block) => {
    const call = callById.get(block.toolUseId ?? "");
    const policy = policies.at(block.at);
    const culprit = (named: BlockRow, analysed?: AnalysedCall) => {
      const judge = () => {
        if (block.by !== "hook" || !policy) return culpritOf(named, analysed, policy);
        const firedAt = (block.event === "PermissionRequest" ? call?.asked?.at : call?.at) ?? block.at;
        const counts = countsOn(block.event ?? "", call?.tool, firedAt);
        return hookCulpritOf(named, { call: analysed, runs: runsByCall.get(call?.id ?? "") ?? [], counts }, policy);
      };
      return (
        merged.verdicts.of(`culprit ${block.by} ${block.id}`, block.at, () => policy && { text: judge() })?.text ??
        judge()
      );
    };
    if (!call) {
      const named = { ...block, hook: block.hook ?? turnEnder(block, merged) };
      return { ...named, ...culprit(named), shape: block.kind };
    }
    const analysed = policies.analysed(call);
    return {
      ...block,
      ...culprit(block, analysed),
      ...outcomes.get(block.id),
      shape: shapeOf(analysed),
    };
  });
}
