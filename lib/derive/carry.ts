import type { Fact } from "@/lib/model/fact";
import type { PriceBook } from "@/lib/pricing";
import type { FollowedBlocks } from "./blocks/aftermath";
import { cacheAfter } from "./cost/cache-write";
import type { MainState } from "./cost/main-thread";
import { responsesOf } from "./cost/responses";
import { accountedFor, type Books } from "./cost/unitemised";
import { byKind } from "./facts";
import { withUniqueIds } from "./repeated-ids";
import { type Inheritance, isFork } from "./session/lineage";
import { emptySummary, type Summary } from "./session/summary";
import type { Surroundings } from "./surroundings";
import { turnsOf } from "./timeline/turns";

/** All that a segment needs to know of those before it. It is stored as JSON. */
export interface Carry {
  surroundings: Surroundings;
  main: MainState;
  books: Books;
  summary: Summary;
  followed?: FollowedBlocks;
}

/** A fork starts with its parent's cache and running totals, and with none of its figures. */
export function firstCarry(copies: readonly Fact[], inheritance: Inheritance, prices: PriceBook): Carry {
  const mainThread = byKind(withUniqueIds(copies)).response.filter((fact) => !fact.agentId && !fact.purpose);
  const cache = responsesOf(mainThread, new Map(), turnsOf([])).reduce<MainState["cache"]>(
    (before, response) => cacheAfter(response, before),
    undefined,
  );
  // A switch after the last response is the parent's. The fork may start on either model without making one.
  const hasSwitched = copies.some((fact) => fact.kind === "seen" && fact.setsModel && fact.at > (cache?.at ?? 0));
  const inherited = inheritance.totals ? accountedFor(inheritance.totals, prices) : null;
  return {
    surroundings: {},
    main: { cache, model: hasSwitched ? undefined : cache?.model, exitedAt: cache?.at },
    books: { accounted: isFork(inheritance) ? inherited : [] },
    summary: emptySummary(),
  };
}
