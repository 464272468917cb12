import { expect, test } from "vitest";
import { caseRecords } from "@/lib/server/projection/testing/cases";
import { deriveRecords, deriveSessions } from "../testing/derive-records";

const derived = (name) => deriveRecords(caseRecords(name));

test.each([
  ["gateway-zero-first-row", { costNanos: 525_000_000 }],
  ["gateway-model-spellings", { costNanos: 3e9, models: ["claude-opus-4-6"], switches: 0, unpricedTokens: 0 }],
  ["advisor-long-prompt-rate", { costNanos: 11_679_000 }],
  ["refusal-before-output", { costNanos: 1_005_000_000 }],
])("%s has an exact cost: %j", (name, figures) => {
  const { session, rows } = derived(name);
  expect(session).toMatchObject(figures);
  expect(rows.requests.filter(({ caveat }) => caveat)).toEqual([]);
});

test("sessions with one constant message id are unrelated, and keep all their requests", () => {
  const session = { costNanos: 1_725_000_000, toolCalls: 1, isFork: false, parentId: undefined };
  expect(Object.values(deriveSessions(caseRecords("gateway-constant-message-id")))).toMatchObject(
    Array(2).fill({ session, rows: { requests: [{}, {}, {}] } }),
  );
});

test("calls with one id each have their own outcome", () => {
  const { spans, rows } = derived("gateway-repeated-tool-id");
  expect(spans.filter((span) => span.kind === "tool")).toMatchObject([
    { id: "call_0", summary: "ls build", status: "ok" },
    { id: "call_0~2", summary: "rm -r build", status: "blocked", blockedBy: "rule" },
    { id: "call_0~3", name: "Read", status: "ok" },
  ]);
  expect(rows.blocks).toMatchObject([{ toolUseId: "call_0", spanId: "call_0~2" }]);
});

test("a response that opens with zeros is the one that telemetry reports", () => {
  expect(derived("gateway-zero-first-row").rows.requests).toMatchObject([{ input: 100_000 }]);
});

test("an advisor does not double the context, nor make the next write avoidable", () => {
  const { spans, rows } = derived("advisor-context");
  expect(spans.flatMap((span) => span.contextTokens ?? [])).toEqual([150_002, 151_502, 154_502]);
  expect(rows.requests.at(-1)).toMatchObject({ cause: "growth", avoidableNanos: 0 });
});

test("a refusal that Claude Code retries on another model is a fallback, with its reason", () => {
  const { spans, rows } = derived("refusal-fallback");
  expect(rows.switches).toMatchObject([{ source: "fallback", extraNanos: 421_050_000 }]);
  const change = spans.find((span) => span.kind === "switch");
  expect(change.summary).toBe("Safeguards flagged this message, so another model answers.");
});
