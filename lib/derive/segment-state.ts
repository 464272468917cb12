import type { Fact } from "@/lib/model/fact";
import type { PriceBook } from "@/lib/pricing";
import type { FollowedBlocks } from "./blocks/aftermath";
import { withPullRequests } from "./changes/git-operations";
import { inheritedContext } from "./context";
import type { ContextState } from "./context/thread";
import { cacheAfter } from "./cost/cache-write";
import type { MainState } from "./cost/main-thread";
import { responsesOf } from "./cost/responses";
import { accountedFor, type Reconciliation } from "./cost/unitemised";
import type { Environment } from "./environment";
import { byKind } from "./facts";
import { withUniqueIds } from "./repeated-ids";
import { type ForkCopies, isFork } from "./session/forks";
import type { Inventory } from "./session/inventory";
import { emptySummary, type Summary } from "./session/summary";
import { turnsOf } from "./timeline/turns";

/** All that a segment needs to know of those before it. It is stored as JSON. */
export interface SegmentState {
  environment: Environment;
  main: MainState;
  context?: ContextState;
  reconciliation: Reconciliation;
  summary: Summary;
  followed?: FollowedBlocks;
  inventory?: Inventory;
  pullRequests?: string[];
}

/** A fork starts with its parent's cache, context and running totals, and with none of its figures. */
export function initialState(copies: readonly Fact[], forkCopies: ForkCopies, prices: PriceBook): SegmentState {
  const mainThread = byKind(withUniqueIds(copies)).response.filter((fact) => !fact.agentId && !fact.purpose);
  const cache = responsesOf(mainThread, new Map(), turnsOf([])).reduce<MainState["cache"]>(
    (before, response) => cacheAfter(response, before),
    undefined,
  );
  // A switch after the last response is the parent's. The fork may start on either model without making one.
  const hasSwitched = copies.some((fact) => fact.kind === "seen" && fact.setsModel && fact.at > (cache?.at ?? 0));
  const inherited = forkCopies.totals ? accountedFor(forkCopies.totals, prices) : null;
  return {
    environment: {},
    pullRequests: withPullRequests(undefined, copies),
    main: { cache, model: hasSwitched ? undefined : cache?.model, exitedAt: cache?.at },
    context: inheritedContext(copies, prices),
    reconciliation: { accounted: isFork(forkCopies) ? inherited : [] },
    summary: { ...emptySummary(), copiedThrough: copies.at(-1)?.at },
  };
}
