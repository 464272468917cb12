import { sumOf } from "@/lib/common/lists";
import type { Advice, CostRow } from "@/lib/model/api/cost";
import type { CauseKey } from "@/lib/model/cost";
import { promptTokens } from "@/lib/model/usage";
import { formatCount, formatUsd, plural } from "../format";

/** What led to a write that could have been a read. */
const OCCASIONS: Partial<Record<CauseKey, string>> = {
  idle_expiry: "a pause that outlasted the cache",
  model_switch: "a model switch",
  resume: "a resume",
  compaction: "a compaction",
  prompt_changed: "a change of effort, tools or system prompt",
};

/** Less than this reads as "<$0.01", and explains nothing. */
const LEAST_USD = 0.01;

function volume(byCause: CostRow[]): string | false {
  const requests = sumOf(byCause, (row) => row.requests);
  const sent = sumOf(byCause, ({ tokens }) => promptTokens(tokens));
  return (
    requests > 1 &&
    `Every request pays for its whole context again. There were ${formatCount(requests)}, of ${plural(Math.round(sent / requests), "token")} on average.`
  );
}

function waste(byCause: CostRow[]): string | false {
  const avoidableUsd = sumOf(byCause, (row) => row.avoidableUsd);
  const [most] = byCause.toSorted((a, b) => (b.avoidableUsd ?? 0) - (a.avoidableUsd ?? 0));
  if (!most || avoidableUsd < LEAST_USD) return false;
  const occasion = OCCASIONS[most.key as CauseKey];
  const share = most.avoidableUsd === avoidableUsd ? "all" : formatUsd(most.avoidableUsd);
  return `${formatUsd(avoidableUsd)} went on writing what had been cached before${occasion ? `, ${share} of it after ${occasion}` : ""}.`;
}

function remedy([best]: Advice[]): string | false {
  return (
    !!best &&
    best.savingUsd >= LEAST_USD &&
    `${best.title} would have saved ${formatUsd(best.savingUsd)}. ${best.action}`
  );
}

/** A session's cost in a few sentences, from its spend by cause and its advice. */
export const costReasons = (byCause: CostRow[], advice: Advice[]): string[] =>
  [volume(byCause), waste(byCause), remedy(advice)].filter((sentence) => sentence !== false);
