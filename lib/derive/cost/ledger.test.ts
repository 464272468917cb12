import { describe, expect, test } from "vitest";
import { toNanos } from "@/lib/model/usage";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { recording } from "@/lib/server/projection/testing/recordings";
import { Script } from "@/lib/server/reads/cost/testing/script";
import { deriveRecords } from "../testing/derive-records";

const [OPUS, SONNET] = ["claude-opus-5", "claude-sonnet-5"];
const script = () => new Script("ledger", Date.parse("2026-12-01T10:00:00Z"));
const cached = (model) => script().turn(0, model, { write: 100_000 });
const rowsOf = ({ lines }) => deriveRecords(lines).rows;

describe("a cache write", () => {
  test.each([
    ["growth", 1, { read: 100_000, write: 5000 }, 0],
    ["growth", 1, { read: 99_000, write: 5000 }, 0],
    ["unexplained", 1, { read: 98_000, write: 5000 }, 2000],
    ["unexplained", 4.9, { write: 105_000 }, 100_000],
    ["idle_expiry", 5.1, { write: 105_000 }, 100_000],
    ["idle_expiry", 30, { write: 60_000 }, 60_000],
    [undefined, 1, { read: 100_000 }, 0],
  ])("is put down to %s after %d minutes, with %j", (cause, minute, usage, rewrittenTokens) => {
    // A write at $6.25 a million, where a read at $0.50 would have done.
    expect(rowsOf(cached(OPUS).turn(minute, OPUS, usage)).requests).toMatchObject([
      { cause: "first_request", rewrittenTokens: 0, avoidableNanos: 0 },
      { cause, rewrittenTokens, avoidableNanos: rewrittenTokens * 5750 },
    ]);
  });

  test.each([
    [59, "unexplained"],
    [61, "idle_expiry"],
  ])("%d minutes after one that lasts an hour is %s", (minute, cause) => {
    const { requests } = rowsOf(script().turn(0, OPUS, { write1h: 9000 }).turn(minute, OPUS, { write1h: 9000 }));
    expect(requests[1]).toMatchObject({ cause, ttl: "1h" });
  });

  test("is put down to what came before it, and only a switch's is switch spend", () => {
    const s = sessionRecords("causes");
    const turn = (seconds, model) => [
      s.prompt(seconds, "Go"),
      s.answer(seconds + 1, `cause-${seconds}`, { cache_creation_input_tokens: 50_000 + seconds }, { model }),
    ];
    const { requests, switches } = deriveRecords([
      ...turn(0, "claude-sonnet-4-6"),
      ...[10, 1000].flatMap((seconds) => turn(seconds)),
      s.row(1005, { type: "system", subtype: "compact_boundary" }),
      ...[1010, 1020].flatMap((seconds) => turn(seconds)),
    ]).rows;
    const causes = requests.map((request) => request.cause);
    expect(causes).toEqual(["first_request", "model_switch", "idle_expiry", "compaction", "unexplained"]);
    expect(switches).toMatchObject([{ writtenTokens: 50_010 }]);
  });

  test("on the resume of a session whose earlier requests were not seen is still avoidable", () => {
    const cold = { source: "resume", context_tokens: 100_000, prompt_cache_likely_expired: true };
    expect(rowsOf(script().hook(0, "SessionStart", cold).turn(1, OPUS, { write: 101_000 })).requests).toMatchObject([
      { cause: "resume", rewrittenTokens: 100_000, avoidableNanos: toNanos(0.575) },
    ]);
  });
});

describe("a switch", () => {
  const switched = (fields = {}) => cached(SONNET).switch(1, SONNET, OPUS, { context_tokens: 100_000, ...fields });

  test.each([
    ["less a read on a warm model", true, 2, 0.605],
    ["less a write on a cold one", false, 2, 0.375],
    ["less a write where the cache would have expired before the next request anyway", true, 45, 0.375],
  ])("costs its write %s", (_name, warm, minute, extraUsd) => {
    const session = switched({ prompt_cache_warm: warm, cache_ttl: "5m" }).turn(minute, OPUS, { write: 100_000 });
    expect(rowsOf(session).switches).toMatchObject([
      { warm, actualNanos: toNanos(0.625), extraNanos: toNanos(extraUsd) },
    ]);
  });

  test("counts only if it is the last before a request", () => {
    const haiku = "claude-haiku-4-5";
    const [first, last] = rowsOf(switched().switch(2, OPUS, haiku).turn(3, haiku, { write: 100_000 })).switches;
    expect([first.counted, first.writtenTokens, last.counted, last.writtenTokens]).toEqual([
      false,
      undefined,
      true,
      100_000,
    ]);
  });

  test("answers for a compaction that wrote the context on its model", () => {
    const { switches, requests } = rowsOf(
      switched()
        .hook(1.5, "PreCompact", { trigger: "manual" })
        .request(2, { query_source: "compact", model: OPUS, cache_creation_tokens: 100_000 })
        .hook(2.1, "PostCompact", { trigger: "manual" })
        .turn(3, OPUS, { write: 10_000 }),
    );
    expect(switches).toMatchObject([
      { writtenTokens: 10_000, actualNanos: toNanos(0.0625), extraNanos: toNanos(0.6655) },
    ]);
    expect(requests).toMatchObject([
      { cause: "first_request", avoidableNanos: 0 },
      { cause: "compaction", avoidableNanos: toNanos(0.575) },
      { cause: "model_switch", avoidableNanos: 0 },
    ]);
  });

  test("to a fallback has the context and warmth that no hook gives", () => {
    const { hooks, transcripts } = recording("fallback");
    expect(deriveRecords([...hooks, ...transcripts]).rows.switches).toMatchObject([
      { source: "fallback", warm: true, contextTokens: 13_653 },
    ]);
  });

  const change = { from_model: SONNET, to_model: OPUS, source: "command", estimated_cache_write_usd: 1.1396 };

  test("is pending until the session moves on, and then a block that counts nothing", () => {
    const asked = script().hook(0, "PreModelSwitch", change);
    expect(rowsOf(asked).switches).toMatchObject([{ outcome: "pending", counted: false }]);
    const { rows, session } = deriveRecords(asked.hook(0.1, "UserPromptSubmit", { prompt: "Go on" }).lines);
    expect(rows.blocks).toMatchObject([{ kind: "model_switch", by: "unknown" }]);
    expect(session).toMatchObject({ switches: 0, estimatedNanos: undefined });
  });

  test("counts its estimate once, even when its Post is stamped before its Pre", () => {
    const { lines } = script().hook(0, "PostModelSwitch", change).hook(0.0003, "PreModelSwitch", change);
    expect(deriveRecords(lines).session).toMatchObject({ switches: 1, blocks: 0, estimatedNanos: 1_139_600_000 });
  });

  test("that the guard asked about is a block only once it is given up", () => {
    const hookSpecificOutput = {
      hookEventName: "PreModelSwitch",
      permissionDecision: "ask",
      permissionDecisionReason: "Dear.",
    };
    const run = { type: "hook-run", hook_event_name: "PreModelSwitch", command: "guard", exit_code: 0 };
    const asked = cached(SONNET)
      .hook(1, "PreModelSwitch", change)
      .collector(1.002, { ...run, stdout: JSON.stringify({ hookSpecificOutput }) });
    expect(rowsOf(asked).blocks).toEqual([]);
    expect(rowsOf(asked.turn(2, SONNET, { read: 100_000 })).blocks).toMatchObject([
      { kind: "model_switch", hook: "guard", reason: "Dear." },
    ]);
  });
});
