import { byTime, groupBy, latestAt } from "@/lib/common/lists";
import type { ContextStep, ContextTrace, Thirds } from "@/lib/model/context";
import type { Fact } from "@/lib/model/fact";
import type { ContextBucketRow, RequestRow } from "@/lib/model/rows";
import type { StoredSpan } from "@/lib/model/span";
import type { PriceBook } from "@/lib/pricing";
import { policiesOf } from "../blocks/policy";
import { type Ledger, ledgerOf, threadKeyOf } from "../cost/ledger";
import type { EnvironmentAt } from "../environment";
import { type MergedFacts, mergeFacts } from "../merge";
import { rewindsIn } from "../timeline/rewinds";
import { NONE_SAVED } from "../verdicts";
import { apportion } from "./apportion";
import { arrivalsOf, describesPrefix } from "./arrivals";
import { ContextBuckets } from "./buckets";
import { chargesOf, promptNanosOf, thirdsOf } from "./charges";
import { type ContextState, emptyContext, type Request, ThreadContext } from "./thread";

const MAIN = "";

interface Event {
  at: number;
  agentId?: string;
  run(context: ThreadContext): void;
}

/** Plays a segment through the context of each of its threads, and gives the main one. */
function follow(
  merged: MergedFacts,
  ledger: Ledger,
  before: ContextState,
  onRequest: (thread: string, row: RequestRow, request: Request) => void,
): ThreadContext {
  const requests = [...ledger.requests].flatMap(([response, row]) => {
    const agentId = response.thread === "main" ? MAIN : threadKeyOf(response);
    if (agentId === undefined || response.unreadable) return [];
    const run = (context: ThreadContext) => onRequest(agentId, row, context.respond(response, row));
    return { at: response.at, agentId, run };
  });
  const byThread = groupBy(requests, ({ agentId }) => agentId);
  const prefixes = merged.facts.row.filter(describesPrefix).map(({ at, agentId, name, adds = [] }): Event => {
    const asSent = name !== "prompt_snapshot";
    // The snapshot that lists the tools is written after the first response that had them.
    const response = asSent ? undefined : latestAt(byThread.get(agentId ?? MAIN) ?? [], at);
    return { at: response?.at ?? at, agentId, run: (context) => context.setPrefix(adds, asSent) };
  });
  const compactions = merged.compactions.flatMap(({ doneAt, agentId, facts }): Event[] => {
    const row = facts.find((fact) => fact.source === "transcript");
    const at = row?.at ?? doneAt;
    const keptRows = row?.kind === "compaction" ? row.keptRows : undefined;
    return at === undefined ? [] : [{ at, agentId, run: (context) => context.compact(at, keptRows) }];
  });
  // At one moment, they happen in this order.
  const events: Event[] = [
    ...compactions,
    ...rewindsIn(merged.all).map(
      ({ at, until }): Event => ({ at: until, run: (context) => context.rewind(at, until) }),
    ),
    ...prefixes,
    ...arrivalsOf(merged).map(
      ({ agentId, ...arrival }): Event => ({ at: arrival.at, agentId, run: (context) => context.arrive(arrival) }),
    ),
    ...requests,
  ];
  const main = new ThreadContext(before);
  const threads = new Map([[MAIN, main]]);
  for (const { agentId = MAIN, run } of events.sort(byTime)) {
    const context = threads.get(agentId) ?? new ThreadContext(emptyContext());
    threads.set(agentId, context);
    run(context);
  }
  return main;
}

export interface SegmentContext {
  traces: ContextTrace[];
  buckets: ContextBucketRow[];
  state?: ContextState;
}

/** What filled each thread's context in one segment, and what the segment's requests paid for each part of it. */
export function contextOf(
  merged: MergedFacts,
  ledger: Ledger,
  spans: StoredSpan[],
  environmentAt: EnvironmentAt,
  before: ContextState | undefined,
): SegmentContext {
  // Hooks alone count no tokens, so there is nothing to share out, and no reason to keep what arrives.
  if (ledger.requests.size === 0 && merged.all.every(({ source }) => source !== "transcript"))
    return { traces: [], buckets: [], state: before };
  const buckets = new ContextBuckets();
  const steps = new Map<string, ContextStep[]>();
  // Ids are random and do not compress.
  const places = new Map<ContextStep["span"], number>(spans.map(({ id }, index) => [id, index]));
  const main = follow(merged, ledger, before ?? emptyContext(), (thread, row, request) => {
    const { step } = request;
    const thirds = thirdsOf(request);
    const charges = chargesOf(row, thirds);
    buckets.add(row, environmentAt(row.at).branch, request, charges);
    const nanos = promptNanosOf(row);
    const weights = charges.map(({ costNanos }, index) => costNanos * (thirds[index] ?? 0));
    if (nanos !== undefined) step.nanos = apportion(nanos, weights) as Thirds<number>;
    step.span = places.get(step.span) ?? step.span;
    for (const entry of step.added) entry.span = places.get(entry.span ?? "") ?? entry.span;
    if (!steps.get(thread)?.push(step)) steps.set(thread, [step]);
  });
  const traces = Array.from(steps, ([thread, own]) => ({
    thread: thread === MAIN ? undefined : (merged.agents.get(thread)?.runs[0].spanId ?? thread),
    steps: own,
  }));
  return { traces, buckets: buckets.toRows(), state: main.endState() };
}

/** The context that a fork's copies of its parent's rows make up. What those rows cost is the parent's. */
export function inheritedContext(copies: readonly Fact[], prices: PriceBook): ContextState | undefined {
  if (copies.length === 0) return undefined;
  const merged = mergeFacts(
    copies,
    prices,
    policiesOf(() => ({})),
    NONE_SAVED,
  );
  return follow(merged, ledgerOf(merged, {}), emptyContext(), () => {}).forkState();
}
