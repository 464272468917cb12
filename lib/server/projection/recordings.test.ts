import { describe, expect, test } from "vitest";
import { TOKEN_KINDS } from "@/lib/model/usage";
import { sql } from "@/lib/server/db";
import { testDb } from "@/lib/server/testing";
import { toMetadata } from "@/lib/sources/metadata";
import { allRecordings, feed } from "./testing";

const recordings = allRecordings();
const sessions = recordings.flatMap(({ name, truth }) =>
  truth.sessions.map((want) => ({ name, client: truth.client, want })),
);

async function derived(sources, level = (line) => line) {
  const db = await testDb();
  for (const source of sources) await feed(db, recordings.flatMap((recording) => recording[source]).map(level));
  const table = (name, order = "at, position") =>
    db.query(sql`SELECT * FROM ${sql.raw(name)} ORDER BY ${sql.raw(order)}`);
  const rows = {
    sessions: await table("sessions", "session_id"),
    blocks: await table("blocks"),
    switches: await table("switches"),
    requests: await table("requests"),
  };
  expect(await table("faults", "at")).toEqual([]);
  await db.close();
  return (id, name) => rows[name].filter((row) => row.session_id === id);
}

const COLUMNS = ["input", "output", "cache_read", "cache_write_5m", "cache_write_1h"];
const usd = (nanos) => (nanos === null ? null : nanos / 1e9);

/** Parallel calls are decided in any order, so the blocks of calls trade places to match the truth's. */
function inCallOrder(blocks, truth) {
  const rank = (block) => truth.findIndex(({ toolUseId }) => toolUseId === block.tool_use_id);
  const calls = blocks.filter((block) => block.kind === "tool").sort((a, b) => rank(a) - rank(b));
  return blocks.map((block) => (block.kind === "tool" ? calls.shift() : block));
}

describe.each([
  ["hooks", ["hooks", "hooks"]],
  ["transcripts", ["transcripts"]],
  ["OTLP", ["otlp"]],
  ["hooks and transcripts", ["transcripts", "hooks"]],
  ["all sources", ["otlp", "transcripts", "hooks"]],
  ["all sources at the metadata level", ["hooks", "transcripts", "otlp"], toMetadata],
])("the recordings, from %s", (_title, sources, level) => {
  const has = (source) => sources.includes(source);

  test("agree with what really happened", async () => {
    const rowsOf = await derived(sources, level);
    for (const { name, client, want } of sessions) {
      const check = (actual, what) => expect.soft(actual, `${name}: ${what}`);
      const [session] = rowsOf(want.id, "sessions");
      const changes = rowsOf(want.id, "switches");
      const switches = changes.filter((row) => row.kind === "switch");
      check(session.subagents, "subagents").toBe(want.subagents);

      // OTLP has nothing on a call stopped before its permission check, and takes a task notification for a prompt.
      if (has("hooks") || has("transcripts")) {
        check([session.prompts, session.tool_calls, session.failed_tool_calls], "counts").toEqual([
          want.prompts,
          want.toolCalls,
          want.failedToolCalls,
        ]);
        check(session.state, "state").toBe(has("hooks") || client !== "2.1.251" ? "ended" : "idle");
      }

      if (has("hooks")) {
        const estimates = (list) => list.filter(([outcome, , estimate]) => outcome !== "pending" && estimate !== null);
        check(
          estimates(switches.map((row) => [row.outcome, row.source, usd(row.estimated_nanos)])),
          "estimates",
        ).toEqual(estimates(want.switches.map((row) => [row.outcome, row.source, row.estimatedUsd])));
      }

      if (!has("transcripts") && !has("otlp"))
        check([session.input, session.cost_nanos], "usage").toEqual([null, null]);
      else if (has("otlp") && client !== "2.1.251") {
        check(
          COLUMNS.map((column) => session[column]),
          "tokens",
        ).toEqual(TOKEN_KINDS.map((kind) => want.tokens[kind]));
        check(usd(session.cost_nanos), "cost").toBeCloseTo(want.costUsd, 8);
      } else {
        // Only the model check, a few dozen tokens, is in neither the transcript nor its totals.
        TOKEN_KINDS.forEach((kind, index) => {
          check(want.tokens[kind] - session[COLUMNS[index]], kind).toSatisfy(
            (missing) => missing >= 0 && missing <= 84,
          );
        });
      }

      if (!has("hooks") || !has("transcripts")) continue;
      const blocks = inCallOrder(rowsOf(want.id, "blocks"), want.blocks);
      const unknowable = (block) =>
        block.kind === "model_switch" && block.by === "hook" && !block.reasonContains && !has("otlp");
      check(
        blocks.map((block) => [block.kind, block.by, block.tool_use_id]),
        "blocks",
      ).toEqual(want.blocks.map((block) => [block.kind, unknowable(block) ? "unknown" : block.by, block.toolUseId]));
      want.blocks.forEach((block, index) => {
        if (!level) check(blocks[index]?.reason ?? "", "reason").toContain(block.reasonContains ?? "");
      });
      check(
        switches.map((row) => [row.from_model, row.to_model, row.source, row.outcome, row.written_tokens]),
        "switches",
      ).toEqual(want.switches.map((row) => [row.from, row.to, row.source, row.outcome, row.writtenTokens]));
      const resumes = changes.filter((row) => row.kind === "resume");
      check(
        resumes.map((row) => [row.source, usd(row.estimated_nanos), row.written_tokens]),
        "resumes",
      ).toEqual(want.resumes.map((row) => [row.source, row.estimatedUsd, row.writtenTokens]));
      const requests = rowsOf(want.id, "requests");
      check(
        requests.filter((row) => row.cause === "unexplained"),
        "unexplained writes",
      ).toEqual([]);
      for (const row of switches.filter((row) => row.written_tokens && row.estimated_nanos !== 0)) {
        const { cause } = requests.find((request) => request.span_id === row.settled_span_id);
        check(cause, "cause").toBe(row.source === "resume" ? "resume" : "model_switch");
      }
    }
  });
});
