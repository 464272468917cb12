import type { AskedBy } from "@/lib/model/block";
import type { ApprovalRow, BlockRow } from "@/lib/model/rows";
import { withoutParams } from "@/lib/model/span";
import { restricting } from "@/lib/rules/match";
import { shapeOf } from "@/lib/rules/shape";
import type { MergedFacts } from "../merge";
import { type ToolCall, waitMsOf } from "../timeline/calls";

function outcomeOf(call: ToolCall, block: BlockRow | undefined): ApprovalRow["outcome"] {
  if (block?.by === "user") return "denied";
  if (block) return block.by === "unknown" ? "unknown" : "unasked";
  if (call.results.some((result) => result.approvedBy === "hook")) return "unasked";
  return call.results.some((result) => result.permitted) ? "approved" : "unknown";
}

/** Headless sessions also credit the person with each call that an earlier answer covers. Hooks show who was asked. */
const seemsApproved = ({ results, facts }: ToolCall) =>
  results.some((result) => result.approvedBy === "user") && !facts.some((fact) => fact.source === "hook");

function askerOf(
  call: ToolCall,
  askedByHook: Set<ToolCall | undefined>,
  { policies, verdicts }: MergedFacts,
): AskedBy | undefined {
  if (askedByHook.has(call)) return "hook";
  if (call.results.some((result) => result.askedByRule)) return "rule";
  const askRule = verdicts.of(`ask rule ${call.id}`, call.at, () => {
    const policy = policies.at(call.at);
    return policy && { fits: restricting(policy.rules, "ask", policies.analysed(call)).length > 0 };
  });
  return askRule?.fits ? "rule" : undefined;
}

/** One row for each call that needed someone's permission. */
export function approvalsOf(merged: MergedFacts): ApprovalRow[] {
  const { calls, toolBlocks, policies, hookRuns } = merged;
  const askedByHook = new Set(hookRuns.filter(({ facts }) => facts.some((fact) => fact.asked)).map((run) => run.call));
  return calls.flatMap((call) => {
    const block = toolBlocks.get(call.id);
    if (!call.asked && block?.by !== "user" && !seemsApproved(call)) return [];
    const waitMs = waitMsOf(call) ?? (call.asked && block ? Math.max(0, block.at - call.asked.at) : undefined);
    const { at, id: spanId, tool } = call;
    const analysed = policies.analysed(call);
    return [
      {
        at,
        spanId,
        tool,
        shape: shapeOf(analysed),
        cwd: analysed.cwd,
        target: withoutParams(call.input?.target),
        outcome: outcomeOf(call, block),
        askedBy: askerOf(call, askedByHook, merged),
        waitMs,
      },
    ];
  });
}
