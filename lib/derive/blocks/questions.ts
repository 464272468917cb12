import { countUntil } from "@/lib/common/lists";
import type { BlockRow, HookRunRow } from "@/lib/model/rows";
import { REACH } from "../correlate";
import type { Announcement } from "../cost/announcements";
import type { HookRun } from "./hook-runs";
import { evidenceOf } from "./tool-blocks";

/** The hooks of one event start together, but a hook that records itself may take this long to load. */
const SAME_EVENT_MS = 5000;

export const hasAsked = (run: HookRun): boolean => run.facts.some((fact) => fact.asked);

type Asked = { toolBlocks: Map<string, BlockRow>; announcements: Announcement[] };

const SWITCH_ANSWERS = { applied: "approved", blocked: "refused", pending: "unknown" } as const;

/** What came of a hook's question, and the call or switch that it was about. */
export function answerTo(run: HookRun, merged: Asked): Pick<HookRunRow, "answer" | "spanId" | "summary"> {
  const { call } = run;
  if (call) {
    const ran = call.results.some((result) => result.permitted);
    return { answer: merged.toolBlocks.has(call.id) ? "refused" : ran ? "approved" : "unknown", spanId: call.id };
  }
  const distance = ({ row }: Announcement) => Math.abs(row.at - run.at);
  const split = countUntil(merged.announcements, run.at);
  const [nearest] = merged.announcements
    .slice(Math.max(0, split - REACH), split + REACH)
    .filter((one) => one.row.kind === "switch" && distance(one) <= SAME_EVENT_MS)
    .sort((a, b) => distance(a) - distance(b));
  if (!nearest) return { answer: "unknown", spanId: run.id };
  const { id, outcome, fromName = "unknown", toName = "unknown" } = nearest.row;
  return { answer: SWITCH_ANSWERS[outcome], spanId: id, summary: `${fromName} → ${toName}` };
}

/** Names the hook that asked about a switch which then did not happen. Who refused stays as the sources say. */
export function withQuestions(blocks: BlockRow[], runs: HookRun[]): BlockRow[] {
  const questions = runs.filter((run) => run.event === "PreModelSwitch" && hasAsked(run));
  return blocks.map((block) => {
    if (block.kind !== "model_switch" || block.hook) return block;
    const distance = (run: HookRun) => Math.abs(run.at - block.at);
    const [run] = questions.filter((one) => distance(one) <= SAME_EVENT_MS).sort((a, b) => distance(a) - distance(b));
    if (!run) return block;
    const isQuoted = run.message && block.reason?.includes(run.message);
    return {
      ...block,
      hook: run.command,
      reason: isQuoted ? block.reason : [run.message, block.reason].filter(Boolean).join("\n") || undefined,
      evidence: [...block.evidence, evidenceOf(run.facts[0], "PreModelSwitch hook asked")],
    };
  });
}
