import { sumOf } from "@/lib/common/lists";
import type { ContextItem } from "@/lib/model/api/context";
import type { Advice, CostRow } from "@/lib/model/api/cost";
import type { CauseKey } from "@/lib/model/cost";
import { promptTokens } from "@/lib/model/usage";
import { formatCount, formatPercent, formatUsd, plural } from "../format";
import { describeCarrying, itemSubject } from "./context";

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

/** One thing in the context is the reason for a session's cost from this share of it. */
const LEADING_SHARE = 0.1;

/** The costliest item that could have been smaller, if it made up much of the cost. */
function heaviest(costliest: ContextItem[], costUsd: number): { usd: number; sentence: string } | undefined {
  const item = costliest.find(itemSubject);
  if (!item?.usd || item.usd < Math.max(LEAST_USD, LEADING_SHARE * costUsd)) return undefined;
  const share = `${formatPercent(item.usd / costUsd)} of the session's cost`;
  return { usd: item.usd, sentence: `${itemSubject(item)} was ${describeCarrying(item)}: ${share}.` };
}

const ON_CONTEXT: Advice["id"][] = ["long-instructions", "rereads", "mcp-results"];

/** A session's cost in a few sentences, from its spend by cause, its advice and the costliest items of its context. */
export function costReasons(byCause: CostRow[], advice: Advice[], costliest: ContextItem[] = []): string[] {
  const item = heaviest(
    costliest,
    sumOf(byCause, (row) => row.costUsd),
  );
  const leads = item && item.usd >= sumOf(byCause, (row) => row.avoidableUsd);
  const onContext = advice.filter(({ id }) => ON_CONTEXT.includes(id));
  const sentences = leads
    ? [item.sentence, volume(byCause), waste(byCause), remedy(onContext) || remedy(advice)]
    : [volume(byCause), waste(byCause), item?.sentence, remedy(advice)];
  return sentences.filter((sentence) => typeof sentence === "string");
}
