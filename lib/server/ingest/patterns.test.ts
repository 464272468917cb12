import { expect, test } from "vitest";
import { type Db, sql } from "@/lib/server/db";
import { projectPending } from "@/lib/server/projection";
import { allRecordings, feed, readTables } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { readRecords } from "@/lib/server/store";
import { saveCapturePolicy } from "@/lib/server/team/collectors/capture-policy";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { redactionJob, startRedactionPass } from "@/lib/server/upkeep/masking";

const ID = "CUST-12345678";

async function setPatterns(db: Db, patterns: string[]) {
  const { viewer } = await testPerson(db, "olga", "owner");
  await saveCapturePolicy(db, viewer, () => ({ capture: "full", patterns }));
  return viewer;
}

function elicitation() {
  const { hook } = sessionRecords("asked");
  const tool = { tool_name: `mcp__${ID}__find`, tool_use_id: "toolu_0112345678", tool_input: { [ID]: 1 } };
  return [
    hook(0, "UserPromptSubmit", { prompt: "Look them up" }),
    hook(1, "PreToolUse", tool),
    hook(2, "Elicitation", { mcp_server_name: ID, requested_schema: { properties: { [ID]: { type: "string" } } } }),
    hook(3, "ElicitationResult", { mcp_server_name: ID, content: { id: ID, customer_name: ID, request_id: ID } }),
    hook(4, "PostToolUse", { ...tool, tool_response: { [ID]: { id: ID } } }),
  ];
}

async function expectMasked(db: Db) {
  const stored = [];
  for await (const record of readRecords(db, "asked")) stored.push(record);
  expect(stored).toHaveLength(5);
  expect(JSON.stringify([stored, await readTables(db)])).not.toContain("CUST-");
  expect(await db.query(sql`SELECT tool_calls FROM sessions`)).toEqual([{ tool_calls: 1 }]);
}

test("an owner's pattern masks keys, ids and names on arrival", async () => {
  const db = await testDb();
  await setPatterns(db, ["CUST-\\d{8}"]);
  await feed(db, elicitation());
  await expectMasked(db);
});

test("and in stored sessions", async () => {
  const db = await testDb();
  await feed(db, elicitation());
  await startRedactionPass(db, await setPatterns(db, ["CUST-\\d{8}"]));
  await redactionJob.run(db, new AbortController().signal);
  await projectPending(db);
  await expectMasked(db);
});

test("patterns that match inside Claude Code's ids, times and models change no figure", async () => {
  const lines = allRecordings().flatMap(({ hooks, transcripts, otlp }) => [...hooks, ...transcripts, ...otlp]);
  async function figuresWith(patterns: string[]) {
    const db = await testDb();
    await setPatterns(db, patterns);
    await feed(db, lines);
    return db.query(sql`
      SELECT session_id, parent_id, prompts, tool_calls, failed_tool_calls, subagents, blocks, switches, models,
        input, output, cache_read, cost_nanos, active_ms
      FROM sessions ORDER BY session_id`);
  }
  expect(await figuresWith(["\\d{3}", "[0-9a-f]{8}", "toolu_\\w+", "opus-\\d"])).toEqual(await figuresWith([]));
}, 120_000);
