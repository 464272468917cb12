import fc from "fast-check";
import { expect, test } from "vitest";
import { generateDemo } from "@/lib/demo";
import { createRedactor } from "@/lib/redact";
import { sql } from "@/lib/server/db";
import { linesOf } from "@/lib/server/demo/lines";
import { projectPending } from "@/lib/server/projection";
import { allRecordings, feed, readTables } from "@/lib/server/projection/testing";
import { summariseBlocks } from "@/lib/server/reads/blocks/summarise-blocks";
import { queueRebuild } from "@/lib/server/store";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { setExpected } from "@/lib/server/watch/expected-blocks";
import { toMetadata } from "@/lib/sources/metadata";
import { maskSession } from "./masking/mask-session";
import { expireContent } from "./retention/expire-content";

const SEED = 20_270_104;

/** Every other column and field is a figure or a verdict, so a new one is checked without being named here. */
const CONTENT = {
  blocks: ["summary", "reason", "rule", "hook", "candidates", "shape", "folded"],
  context_buckets: ["labels", "kinds", "names", "items", "tokens", "nanos"],
  git_operations: ["subject"],
  approvals: ["shape", "target"],
  hook_runs: ["command", "message", "summary"],
  snapshots: ["settings", "digest"],
  tool_calls: ["summary", "target", "message"],
  sessions: ["title", "failed_mcp_servers"],
  spans: ["summary", "text", "target"],
};

/** Each figure under a name that says where it is. Quiet runs and context are summed by command or path, so they merge as those go. */
async function readFigures(db): Promise<Map<string, unknown>> {
  const { search_segments: _search, sessions, spans, faults, ...tables } = await readTables(db);
  expect(faults).toEqual([]);
  const figures = new Map();
  function add(table, place, row) {
    for (const [field, value] of Object.entries(row))
      if (!CONTENT[table]?.includes(field)) figures.set(`${table}.${field} of ${place}`, JSON.stringify(value));
  }
  for (const [table, rows] of Object.entries(tables)) {
    for (const row of rows.map((text) => JSON.parse(text))) {
      const { session_id, segment, position, at, event, tool, outcome } = row;
      const sum = `${outcome} runs of ${session_id} ${at} ${event} ${tool}`;
      for (const [index, kind] of (table === "context_buckets" ? row.kinds : []).entries()) {
        const part = `${kind} ${row.names[index]} of ${session_id} ${segment} ${position}`;
        figures.set(part, (figures.get(part) ?? 0) + row.tokens[index] + row.items[index] / 1024);
      }
      if (table === "hook_runs" && !row.span_id)
        figures.set(sum, (figures.get(sum) ?? 0) + row.runs + row.total_ms / 1024);
      else add(table, `${session_id} ${segment} ${position}`, row);
    }
  }
  sessions.forEach(({ id, row }, index) => {
    add("sessions", id, row);
    for (const span of spans[index].flatMap((segment) => segment.spans)) add("spans", `${id} ${span.id}`, span);
  });
  return figures;
}

async function changesSince(before: Map<string, unknown>, db): Promise<string[]> {
  const after = await readFigures(db);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => `${name}: ${before.get(name)} became ${after.get(name)}`);
}

const recordings = allRecordings();
const demo = [...generateDemo({ seed: SEED, nowMs: Date.UTC(2027, 0, 1), days: 6 })]
  .filter(({ truth, observations }) => truth.blocks.length > 0 && observations.length < 1500)
  .map(linesOf);
const histories = [...recordings.map(({ hooks, transcripts, otlp }) => [...hooks, ...transcripts, ...otlp]), ...demo];

const sessionIds = async (db) => (await db.query(sql`SELECT session_id AS id FROM session_owners`)).map(({ id }) => id);

async function mask(db, pattern: string) {
  for (const id of await sessionIds(db)) await maskSession(db, id, createRedactor([pattern]));
}

/** Words of commands, paths, rules and hooks, and none of Claude Code's own. */
const PATTERNS = [
  "\\.env\\S*",
  "[\\w-]+\\.(sh|txt|json|md|js|ts)\\b",
  "\\b(rm|cat|git|npm|curl|touch|mkdir|node) [^\\n]+",
  "secrets?|private|deploy|release|prod",
];

test.each([
  ["every source", ["hook", "transcript", "otlp", "collector"]],
  ["hooks alone", ["hook", "collector"]],
  ["transcripts alone", ["transcript"]],
])("no figure or verdict changes when the past is masked and then expires, from %s", async (_name, sources) => {
  const db = await testDb();
  await feed(
    db,
    histories.flat().filter(({ source = "hook" }) => sources.includes(source)),
  );
  const before = await readFigures(db);
  await mask(db, PATTERNS.join("|"));
  await projectPending(db);
  expect(await changesSince(before, db)).toEqual([]);
  await expireContent(db, new Date("2030-01-01"));
  await projectPending(db);
  expect(await changesSince(before, db)).toEqual([]);
  expect(await db.query(sql`SELECT key FROM verdicts WHERE verdict -> 'text' IS NOT NULL`)).toEqual([]);
});

test("a pattern that masks every word leaves the counts of prompts, calls and blocks, and the costs", async () => {
  const db = await testDb();
  await feed(
    db,
    recordings.flatMap(({ transcripts }) => transcripts),
  );
  const counts = () =>
    db.query(sql`
      SELECT session_id, prompts, tool_calls, failed_tool_calls, blocks, active_ms, cost_nanos FROM sessions ORDER BY 1`);
  const before = await counts();
  await mask(db, "[a-z]{3,}");
  await projectPending(db);
  expect(await counts()).toEqual(before);
});

test("nor when content goes in steps, at any moments of a session", async () => {
  const step = fc.oneof(fc.noBias(fc.nat()), fc.constantFrom(...PATTERNS));
  const property = fc.asyncProperty(
    fc.noBias(fc.constantFrom(...histories)),
    fc.array(step, { minLength: 1, maxLength: 3 }),
    async (lines, steps) => {
      const db = await testDb();
      await feed(db, lines);
      const before = await readFigures(db);
      for (const step of steps) {
        if (typeof step === "string") await mask(db, step);
        else await expireContent(db, new Date(lines[step % lines.length].at));
      }
      await queueRebuild(db);
      await projectPending(db);
      expect(await changesSince(before, db)).toEqual([]);
      await db.close();
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 30, endOnFailure: true });
});

test("the metadata level gives the same counts and times, and no verdict that takes content", async () => {
  const [whole, bare] = [await testDb(), await testDb()];
  await feed(whole, histories.flat());
  await feed(bare, histories.flat().map(toMetadata));
  const counts = (db) =>
    db.query(sql`
      SELECT session_id, prompts, tool_calls, failed_tool_calls, blocks, active_ms, cost_nanos,
        (SELECT array_agg(span_id || outcome ORDER BY span_id) FROM approvals a WHERE a.session_id = s.session_id) AS approvals
      FROM sessions s ORDER BY 1`);
  expect(await counts(bare)).toEqual(await counts(whole));
  const aftermaths = async (db) =>
    new Map(
      (await db.query(sql`SELECT session_id || id AS id, aftermath FROM blocks`)).map((row) => [row.id, row.aftermath]),
    );
  const truth = await aftermaths(whole);
  const wrong = [...(await aftermaths(bare))].filter(([id, said]) => ![null, "unknown", truth.get(id)].includes(said));
  expect(wrong).toEqual([]);
});

const ruleBlocks = (db) => db.query(sql`SELECT id, at, rule FROM blocks WHERE rule IS NOT NULL ORDER BY at, id`);

test("a block keeps its rule when the settings expire before it, and the rule is masked with the rest", async () => {
  const db = await testDb();
  await feed(db, demo.flat());
  const [first] = await ruleBlocks(db);
  const [word] = first.rule.match(/\w+(?=\W*$)/);
  await expireContent(db, new Date(first.at.getTime() - 1));
  await projectPending(db);
  expect(await ruleBlocks(db)).toContainEqual(first);

  await mask(db, `\\b${word}\\b`);
  await projectPending(db);
  expect(await ruleBlocks(db)).toContainEqual({ ...first, rule: first.rule.replaceAll(word, "[REDACTED]") });
  expect(await db.query(sql`SELECT key FROM verdicts WHERE verdict::text LIKE ${`%${first.rule}%`}`)).toEqual([]);
});

test("blocks that were expected stay so without their content, until the mark is taken off", async () => {
  const db = await testDb();
  const { viewer } = await testPerson(db, "olive", "owner");
  await feed(db, demo.flat());
  const unexpected = async () => (await summariseBlocks(db, viewer, { tz: "UTC" })).unexpected;
  const all = await unexpected();
  const [{ rule }] = await db.query(sql`SELECT rule FROM blocks WHERE rule IS NOT NULL AND aftermath <> 'workaround'`);
  await setExpected(db, viewer, { groupBy: "rule", key: rule, note: "On purpose" });
  const marked = await unexpected();
  expect(marked).toBeLessThan(all);

  await expireContent(db, new Date("2030-01-01"));
  await projectPending(db);
  expect(await unexpected()).toBe(marked);
  await setExpected(db, viewer, { groupBy: "rule", key: rule, note: null });
  expect(await unexpected()).toBe(all);
});
