import { describe, expect, test } from "vitest";
import { sumOf } from "@/lib/common/lists";
import { TOKEN_KINDS } from "@/lib/model/usage";
import { allRecordings } from "@/lib/server/projection/testing/recordings";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveSessions } from "./testing/derive-records";

const recordings = allRecordings();

const tokensOf = (usage) => TOKEN_KINDS.map((kind) => usage[kind]);
const sumTokens = (rows) => TOKEN_KINDS.map((kind) => sumOf(rows, (row) => row[kind]));
const less = (tokens, part) => tokens.map((count, index) => count - part[index]);

/**
 * On a switch, Claude Code checks the model's name with a request of 32 tokens. It leaves those out of the transcript
 * and out of its own totals, so only telemetry has them. They are read here as the client logged them.
 */
function modelChecks(otlp, sessionId) {
  const checks = otlp
    .map(({ payload }) => payload)
    .filter((log) => log["session.id"] === sessionId && log["event.name"] === "api_request")
    .filter((log) => log.query_source === "model_validation");
  const sum = (field) => sumOf(checks, (log) => Number(log[field]));
  return [...["input_tokens", "output_tokens", "cache_read_tokens", "cache_creation_tokens"].map(sum), 0];
}

const usd = (nanos) => (nanos === undefined ? null : nanos / 1e9);

/** Parallel calls are decided in any order, so the blocks of calls trade places to match the truth's. */
function inCallOrder(blocks, truth) {
  const rank = (block) => truth.findIndex(({ toolUseId }) => toolUseId === block.toolUseId);
  const calls = blocks.filter((block) => block.kind === "tool").sort((a, b) => rank(a) - rank(b));
  return blocks.map((block) => (block.kind === "tool" ? calls.shift() : block));
}

describe.each([
  ["hooks", ["hooks"]],
  ["transcripts", ["transcripts"]],
  ["OTLP", ["otlp"]],
  ["hooks and transcripts", ["transcripts", "hooks"]],
  ["all sources", ["otlp", "transcripts", "hooks"]],
  ["all sources at the metadata level", ["hooks", "transcripts", "otlp"], toMetadata],
])("the recordings, from %s", (_title, sources, level = undefined) => {
  const has = (source) => sources.includes(source);

  test.each(recordings)("$name agrees with what really happened", (recording) => {
    const records = sources.flatMap((source) => recording[source]);
    const derived = deriveSessions(level ? records.map(level) : records);
    const { client, sessions } = recording.truth;
    const check = (actual, what) => expect.soft(actual, what);
    for (const want of sessions) {
      const { session, rows } = derived[want.id];
      const { requests, switches: changes } = rows;
      const switches = changes.filter((row) => row.kind === "switch");
      check(session.subagents, "subagents").toBe(want.subagents);

      // OTLP has nothing on a call stopped before its permission check, and takes a task notification for a prompt.
      if (has("hooks") || has("transcripts")) {
        check([session.prompts, session.toolCalls, session.failedToolCalls], "counts").toEqual([
          want.prompts,
          want.toolCalls,
          want.failedToolCalls,
        ]);
        check(session.state, "state").toBe(has("hooks") || client !== "2.1.251" ? "ended" : "idle");
      }

      if (has("hooks")) {
        const estimates = (list) => list.filter(([outcome, , estimate]) => outcome !== "pending" && estimate !== null);
        check(
          estimates(switches.map((row) => [row.outcome, row.source, usd(row.estimatedNanos)])),
          "estimates",
        ).toEqual(estimates(want.switches.map((row) => [row.outcome, row.source, row.estimatedUsd])));
      }

      if (!has("transcripts") && !has("otlp"))
        check([session.input, session.costNanos], "usage").toEqual([undefined, undefined]);
      else if (has("otlp") && client !== "2.1.251") {
        check(tokensOf(session), "tokens").toEqual(tokensOf(want.tokens));
        check(usd(session.costNanos), "cost").toBeCloseTo(want.costUsd, 8);
      } else {
        const checks = modelChecks(recording.otlp, want.id);
        const unlisted = tokensOf(want.tokensNotInTranscript);
        const [rest, itemised] = [true, false].map((isRest) =>
          sumTokens(requests.filter((row) => (row.thread === "unitemised") === isRest)),
        );
        check(itemised, "tokens of the transcript").toEqual(less(tokensOf(want.tokens), unlisted));
        check(rest, "tokens of titles and compactions").toEqual(less(unlisted, checks));
        check(tokensOf(session), "tokens").toEqual(less(tokensOf(want.tokens), checks));
      }

      if (!has("hooks") || !has("transcripts")) continue;
      const blocks = inCallOrder(rows.blocks, want.blocks);
      const unknowable = (block) =>
        block.kind === "model_switch" && block.by === "hook" && !block.reasonContains && !has("otlp");
      check(
        blocks.map((block) => [block.kind, block.by, block.toolUseId ?? null]),
        "blocks",
      ).toEqual(want.blocks.map((block) => [block.kind, unknowable(block) ? "unknown" : block.by, block.toolUseId]));
      want.blocks.forEach((block, index) => {
        if (!level) check(blocks[index]?.reason ?? "", "reason").toContain(block.reasonContains ?? "");
      });
      check(
        switches.map((row) => [row.fromModel, row.toModel, row.source, row.outcome, row.writtenTokens ?? null]),
        "switches",
      ).toEqual(want.switches.map((row) => [row.from, row.to, row.source, row.outcome, row.writtenTokens]));
      const resumes = changes.filter((row) => row.kind === "resume");
      check(
        resumes.map((row) => [row.source, usd(row.estimatedNanos), row.writtenTokens ?? null]),
        "resumes",
      ).toEqual(want.resumes.map((row) => [row.source, row.estimatedUsd, row.writtenTokens]));
      check(
        requests.filter((row) => row.cause === "unexplained"),
        "unexplained writes",
      ).toEqual([]);
      for (const row of switches.filter((row) => row.writtenTokens && row.estimatedNanos !== 0)) {
        const { cause } = requests.find((request) => request.spanId === row.settledSpanId);
        check(cause, "cause").toBe(row.source === "resume" ? "resume" : "model_switch");
      }
    }
  });
});
