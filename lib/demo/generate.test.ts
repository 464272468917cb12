import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { sumOf } from "@/lib/common/lists";
import { DAY_MS, HOUR_MS } from "@/lib/common/time";
import { BLOCK_KINDS } from "@/lib/model/block";
import { toUsd } from "@/lib/model/usage";
import { generateDemo, generateMonthBefore } from "./generate";
import { PEOPLE } from "./team/people";

const nowMs = Date.parse("2027-01-13T15:00:00Z");
const month = [...generateDemo({ seed: 1, nowMs })];
const seenInFull = month.filter(({ person }) => person.sources.includes("transcript")).map(({ truth }) => truth);

test("a seed always gives the same sessions, and another seed gives others", () => {
  const twoDays = (seed) => hash("sha1", JSON.stringify([...generateDemo({ seed, nowMs, days: 2 })]));
  expect(twoDays(5)).toBe(twoDays(5));
  expect(twoDays(5)).not.toBe(twoDays(6));
});

test("the month lies in the past, and has a session of three hours", () => {
  const spans = month.map(({ observations }) => [observations[0].atMs, observations.at(-1).atMs]);
  expect(Math.max(...spans.flat())).toBeLessThanOrEqual(nowMs);
  expect(Math.min(...spans.flat())).toBeLessThan(nowMs - 27 * DAY_MS);
  expect(Math.max(...spans.map(([from, to]) => to - from))).toBeGreaterThan(3 * HOUR_MS);
  expect(new Set(month.map(({ id }) => id)).size).toBe(month.length);
});

test("a developer whose usage is recorded spends what a real one does", () => {
  const developers = PEOPLE.filter(({ headless, sources }) => !headless && sources.includes("transcript"));
  for (const developer of developers) {
    const usd = toUsd(sumOf(month, ({ person, truth }) => (person === developer ? truth.costNanos : 0)));
    expect(usd).toBeGreaterThan(90);
    expect(usd).toBeLessThan(400);
  }
});

test("the month before has a like spend to compare with, and ends before the month starts", () => {
  const before = [...generateMonthBefore({ seed: 1, nowMs })];
  const times = (sessions) => sessions.flatMap(({ observations }) => observations.map(({ atMs }) => atMs));
  expect(Math.max(...times(before))).toBeLessThan(Math.min(...times(month)));
  expect(Math.min(...times(before))).toBeLessThan(nowMs - 59 * DAY_MS);
  const ratio = sumOf(before, ({ truth }) => truth.costNanos) / sumOf(seenInFull, ({ costNanos }) => costNanos);
  expect(Math.abs(ratio - 1)).toBeLessThan(0.4);
  expect(before.filter(({ id }) => month.some((session) => session.id === id))).toEqual([]);
});

test("a company can have forty people", () => {
  const people = [...generateDemo({ seed: 1, nowMs, days: 3, people: 40 })].map(({ person }) => person);
  expect(new Set(people.map(({ email }) => email)).size).toBe(40);
  expect(new Set(people.map(({ team }) => team)).size).toBe(6);
});

test("the month has every kind of block, decider and switch", () => {
  const blocks = seenInFull.flatMap((truth) => truth.blocks);
  const sources = seenInFull.flatMap((truth) => truth.switches.map(({ source }) => source));
  expect(new Set(blocks.map(({ kind }) => kind))).toEqual(new Set(BLOCK_KINDS));
  expect(new Set(blocks.map(({ by }) => by))).toEqual(new Set(["rule", "hook", "user", "classifier", "mode"]));
  expect(new Set(sources)).toEqual(
    new Set(["command", "picker", "sdk", "auto", "resume", "flag", "fallback", "unannounced"]),
  );
});

test("the month has a cold resume that is large enough for advice", () => {
  const starts = month.flatMap(({ observations }) => observations.map(({ payload }) => payload));
  expect(starts.some((start) => start.prompt_cache_likely_expired && start.context_tokens >= 50_000)).toBe(true);
});

test.each([
  ["a subagent that ends within a turn", /"queued_command".*Agent .* finished/],
  ["a background command that fails", /<status>failed<\/status>/],
  ["a notification that opens a turn", /"type":"user".*<task-notification>/],
  ["a message typed within a turn", /"commandMode":"prompt"/],
  ["an interrupted command", /"stopped_during_run"/],
  ["a change of folder", /"CwdChanged"/],
  ["an MCP call", /"mcp_server"/],
  ["a typed skill", /"UserPromptExpansion"/],
])("the month has %s", (_shape, pattern) => {
  const payloads = month.flatMap(({ observations }) => observations.map(({ payload }) => payload));
  expect(payloads.some((payload) => pattern.test(JSON.stringify(payload)))).toBe(true);
});
