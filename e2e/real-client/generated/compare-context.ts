import { sumOf } from "@/lib/common/lists";
import type { ContextCosts, ContextHistory, ContextItem } from "@/lib/model/api/context";
import { CONTEXT_GROUPS } from "@/lib/model/context";
import { promptTokens } from "@/lib/model/usage";
import type { Product } from "../../support/product";
import type { SessionTruth } from "../truth";
import type { Differences } from "./differences";
import { costOf } from "./prices";

/** The items of a context add up to what the mock counted, and their costs to what it charged for the prompts. */
export async function compareContext(differences: Differences, product: Product, truth: SessionTruth) {
  const route = `/api/v1/sessions/${truth.id}/context`;
  const contexts = truth.requests.filter(({ purpose }) => purpose === "main").map(({ tokens }) => promptTokens(tokens));
  const held: ContextItem[] = await product.list(`${route}?`);
  differences.equal(
    "the sum of its context's items",
    sumOf(held, ({ tokens }) => tokens),
    contexts.at(-1) ?? 0,
  );
  const { requests }: ContextHistory = await product.json(`${route}/history`);
  const charted = requests.map(({ kinds }) => sumOf(Object.values(kinds), Number));
  differences.list("the context of request", charted, contexts);

  const threads = truth.requests.filter(({ purpose }) => purpose === "main" || purpose === "subagent");
  const promptsUsd = sumOf(threads, (request) => costOf({ ...request, tokens: { ...request.tokens, output: 0 } }));
  const usdOf = (rows: { usd: number | null }[]) => sumOf(rows, ({ usd }) => usd);
  differences.usd("the cost of all its items", usdOf(await product.list(`${route}?thread=all&scope=ever`)), promptsUsd);
  const costs: ContextCosts = await product.json(`/api/v1/cost/context?session=${truth.id}`);
  differences.usd("the cost of its context by kind", usdOf(costs.kind.filter(({ key }) => key !== null)), promptsUsd);
  for (const group of CONTEXT_GROUPS) differences.usd(`its cost by ${group}`, usdOf(costs[group]), costs.costUsd ?? 0);
}
