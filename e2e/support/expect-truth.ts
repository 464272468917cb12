import { expect } from "@playwright/test";
import type { Product } from "./product";

export const describeBlock = ({ kind, by, toolUseId }) => `${kind} by ${by} ${kind === "tool" ? toolUseId : ""}`;
const usd = (amount) => (amount === null ? null : expect.closeTo(amount, 6));

/** The figures that hooks alone determine. */
export async function expectCounts(product: Product, { id, prompts, toolCalls, subagents }) {
  expect
    .soft(await product.json(`/api/v1/sessions/${id}`), `counts of ${id}`)
    .toMatchObject({ prompts, toolCalls, subagents });
}

export async function expectBlocks(product: Product, truth) {
  const blocks = await product.list(`/api/v1/blocks?session=${truth.id}`);
  expect
    .soft(blocks.map(describeBlock).sort(), `blocks of ${truth.id}`)
    .toEqual(truth.blocks.map(describeBlock).sort());
  for (const block of truth.blocks.filter(({ reasonContains }) => reasonContains)) {
    const reasons = blocks.filter((found) => describeBlock(found) === describeBlock(block)).map(({ reason }) => reason);
    expect.soft(reasons.join("\n"), `a reason in ${truth.id}`).toContain(block.reasonContains);
  }
}

/** Compares all that the API says about a session with what really happened in it. */
export async function expectTruth(product: Product, truth) {
  const { id, failedToolCalls, tokens, costUsd } = truth;
  await expectCounts(product, truth);
  await expectBlocks(product, truth);
  const session = await product.json(`/api/v1/sessions/${id}`);
  expect.soft(session, `usage of ${id}`).toMatchObject({ failedToolCalls, tokens, costUsd: usd(costUsd) });

  const switches = truth.switches.map((entry) => ({ ...entry, estimatedUsd: usd(entry.estimatedUsd) }));
  expect.soft(await product.list(`/api/v1/switches?session=${id}`), `switches of ${id}`).toMatchObject(switches);

  const writes = await product.list(`/api/v1/cache-writes?session=${id}`);
  const written = writes.reduce((sum, write) => sum + write.tokens, 0);
  expect.soft(written, `cache writes of ${id}`).toBe(tokens.cacheWrite5m + tokens.cacheWrite1h);
}
