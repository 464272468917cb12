import { byTime, countUntil } from "@/lib/common/lists";
import type { RequestRow, SwitchRow } from "@/lib/model/rows";
import type { PriceBook } from "@/lib/pricing";
import { HOOK_LAG_MS } from "../correlate";
import type { FactsByKind } from "../facts";
import type { Compaction } from "../timeline/compactions";
import type { Turns } from "../timeline/turns";
import type { Announcement } from "./announcements";
import { type CacheState, cacheAfter, explainWrite, requestRowOf } from "./cache-write";
import { type MainState, MainThread } from "./main-thread";
import type { Response } from "./responses";

export interface LedgerInput {
  facts: FactsByKind;
  turns: Turns;
  responses: Response[];
  announcements: Announcement[];
  compactions: Compaction[];
  prices: PriceBook;
}

export interface Ledger {
  requests: Map<Response, RequestRow>;
  switches: SwitchRow[];
  state: MainState;
}

interface Step {
  at: number;
  run(): void;
}

/** A hook that ran late can be stamped after the first response on its new model. */
function effectiveAt({ at, row }: Announcement, main: Response[], prices: PriceBook): number {
  const index = countUntil(main, at) - 1;
  const [earlier, latest] = [main[index - 1], main[index]];
  if (!earlier || !latest || at - latest.at > HOOK_LAG_MS) return at;
  const overtaken = prices.nameOf(latest.model) === row.toName && prices.nameOf(earlier.model) === row.fromName;
  return overtaken && row.toName !== row.fromName ? latest.at - 1 : at;
}

/** A fallback that a hook also announced is one switch. */
function withoutRepeatedFallbacks(announcements: Announcement[]): Announcement[] {
  return announcements.filter(
    ({ at, row }, index) =>
      row.source !== "fallback" ||
      ![announcements[index - 1], announcements[index + 1]].some(
        (other) =>
          other?.row.source === "auto" && other.row.toName === row.toName && Math.abs(other.at - at) < 5 * HOOK_LAG_MS,
      ),
  );
}

/** Tells one subagent's requests from another's, as far as the sources allow. */
export const threadKeyOf = ({ thread, agentId, turn, agentType }: Response): string | undefined =>
  thread === "subagent" ? (agentId ?? `${turn?.id} ${agentType}`) : undefined;

/** Gives every request its price and every cache write its cause. */
export function ledgerOf(input: LedgerInput, before: MainState): Ledger {
  const { facts, turns, responses, compactions, prices } = input;
  const announcements = withoutRepeatedFallbacks(input.announcements);
  const thread = new MainThread(before, prices);
  const requests = new Map<Response, RequestRow>();
  const agentCaches = new Map<string | undefined, CacheState>();
  const main = responses.filter((response) => response.thread === "main");

  function account(response: Response): RequestRow {
    if (response.thread === "main") return thread.respond(response);
    if (response.purpose === "compaction" && !response.agentId) return thread.compact(response);
    const key = threadKeyOf(response);
    const cache = key ? agentCaches.get(key) : undefined;
    if (key) agentCaches.set(key, cacheAfter(response, cache));
    return requestRowOf(response, cache, explainWrite(response, cache), prices);
  }

  function compact({ agentId }: Compaction): void {
    const cache = agentId ? agentCaches.get(agentId) : undefined;
    if (cache) agentCaches.set(agentId, { ...cache, compacted: true });
    if (!agentId) thread.compacted();
  }

  const answered = new Set(main.map((response) => response.turn));
  const unseenWork = [...facts.call, ...facts.stop.filter((stop) => !stop.error)].filter(
    (fact) => !fact.agentId && fact.source === "hook" && !answered.has(turns.of(fact)),
  );
  const steps: Step[] = [
    ...announcements
      .filter(({ row }) => row.outcome === "applied")
      .map((applied) => ({ at: effectiveAt(applied, main, prices), run: () => thread.apply(applied.row) })),
    ...compactions.flatMap((done) => (done.doneAt === undefined ? [] : { at: done.doneAt, run: () => compact(done) })),
    ...responses.map((response) => ({ at: response.at, run: () => requests.set(response, account(response)) })),
    ...unseenWork.map(({ at }) => ({ at, run: () => thread.workedUnseen() })),
    ...facts.totals.map(({ at }) => ({ at, run: () => thread.exited(at) })),
  ];
  for (const step of steps.sort(byTime)) step.run();

  const switches = [...announcements.map(({ row }) => row), ...thread.detected].sort(byTime);
  return { requests, switches, state: thread.state };
}
