import { expect, test } from "vitest";
import { createPriceBook } from ".";

const book = createPriceBook();
const inputRate = (model, from = book) => from.ratesFor({ model, atMs: Date.UTC(2027, 0), promptTokens: 1 })?.input;

test.each([
  ["openrouter/anthropic/claude-sonnet-4.5", "claude-sonnet-4-5", 3],
  ["anthropic/claude-3.7-sonnet:thinking", "claude-3-7-sonnet", 3],
  ["anthropic/claude-4-sonnet-20250522", "claude-sonnet-4", 3],
  ["Claude-Haiku-3.5", "claude-3-5-haiku", 0.8],
  ["claude-opus-5.5[1m]", "claude-opus-5-5", 4],
  ["vertex_ai/claude-sonnet-4-5@20250929", "claude-sonnet-4-5", 3],
  ["bedrock/converse/us.anthropic.claude-sonnet-4-5-20250929-v1:0", "claude-sonnet-4-5", 3.3],
  ["azure_ai/claude-opus-5", "claude-opus-5", 5],
  ["databricks-claude-opus-4-6", "claude-opus-4-6", 5],
  ["anthropic--claude-4.6-opus", "claude-opus-4-6", 5],
  ["acme-gateway/anthropic/claude-opus-4.6", "claude-opus-4-6", 5],
  ["openai/claude-opus-4-6", "claude-opus-4-6", 5],
  ["bedrock/us-east-1/anthropic.claude-opus-4-6-v1", "claude-opus-4-6", 5],
  ["projects/shop/locations/global/publishers/anthropic/models/claude-opus-4-6", "claude-opus-4-6", 5],
  ["claude-sonnet-4-5-20250929-thinking", "claude-sonnet-4-5", 3],
  ["claude-opus-4-6-2026-02-05", "claude-opus-4-6", 5],
  ["claude_opus_4_6:latest", "claude-opus-4-6", 5],
  ["claude-mythos-5-2", "claude-mythos-5-2", 8],
])("%s is %s", (id, name, rate) => {
  expect([book.nameOf(id), inputRate(id)]).toEqual([name, rate]);
});

test.each([
  "anthropic/claude-opus-5.9",
  "anthropic/claude-opus-4.6-fast",
  "anthropic/claude-opus-5:free",
  "openai/gpt-5.1",
  "acme/distilled-claude-opus-4-6",
])("%s keeps its name and has no price", (id) => expect([book.nameOf(id), inputRate(id)]).toEqual([id, undefined]));

test("a spelling that the owner has mapped or priced keeps that meaning, and changes no other", () => {
  const rates = { input: 7, output: 7, cacheRead: 7, cacheWrite5m: 7, cacheWrite1h: 7 };
  const own = createPriceBook({
    aliases: [{ id: "anthropic/claude-opus-4.6", model: "claude-haiku-4-5" }],
    prices: [{ model: "vertex_ai/claude-opus-4-6", rates }],
  });
  const ids = ["anthropic/claude-opus-4.6", "vertex_ai/claude-opus-4-6", "claude-opus-4-6", "claude-opus-4.6"];
  expect(ids.map((id) => inputRate(id, own))).toEqual([1, 7, 5, 5]);
});
