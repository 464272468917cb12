import { expect, test } from "vitest";
import { MARKER, markedRecords } from "@/app/api/testing/marked-records";
import { GET as blocksRoute } from "@/app/api/v1/blocks/route";
import { GET as reportRoute } from "@/app/api/v1/cost/report/route";
import { GET as costRoute } from "@/app/api/v1/cost/route";
import { GET as hooksRoute } from "@/app/api/v1/hooks/route";
import { GET as eventsRoute } from "@/app/api/v1/sessions/[id]/events/route";
import { GET as sessionsRoute } from "@/app/api/v1/sessions/route";
import { GET as toolsRoute } from "@/app/api/v1/tools/route";
import { sumOf } from "@/lib/common/lists";
import { generateDemo } from "@/lib/demo";
import { raw, sql } from "@/lib/server/db";
import { columnOf } from "@/lib/server/db/schema";
import { linesOf } from "@/lib/server/demo";
import { feed, recording } from "@/lib/server/projection/testing";
import { read, readAll } from "@/lib/server/reads/testing/read-api";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { deleteSession } from "@/lib/server/upkeep/deletion/remove-session";
import { expireContent } from "@/lib/server/upkeep/retention/expire-content";
import { VIEWS } from "./definitions";
import { installViews } from "./install";
import { manual } from "./testing/manual";

const db = await testDb();
await installViews(db);
const [ada, bo] = [await testPerson(db, "ada", "owner"), await testPerson(db, "bo")];
const inMarkedFolder = (line) => JSON.parse(JSON.stringify(line).replace(/"cwd":"\//g, `$&${MARKER}/`));
await feed(db, markedRecords().map(inMarkedFolder), ada.sender);
const demo = [...generateDemo({ seed: 11, nowMs: Date.now(), days: 5 })].slice(0, 8);
// Without telemetry, side requests show only in Claude Code's totals.
await feed(
  db,
  demo.flatMap(linesOf).filter(({ source }) => source !== "otlp"),
  bo.sender,
);

const rowsOf = (query) => db.query(raw(query));
const rowOf = async (query) => (await rowsOf(query))[0];
const about = (usd) => (usd === null ? null : expect.closeTo(usd, 9));
const keyed = (rows, key, value) => Object.fromEntries(rows.map((row) => [row[key], value(row)]));
const viewsIn = (schema) => Object.keys(VIEWS).filter((name) => name.startsWith(schema));
const holding = async (text, views) =>
  (
    await rowsOf(
      views.map((name) => `SELECT '${name}' AS name FROM ${name} v WHERE v::text LIKE '%${text}%'`).join(" UNION "),
    )
  )
    .map(({ name }) => name)
    .sort();

test("each session has the figures of the list, and its rows in the other views add up to them", async () => {
  const listed = await readAll(sessionsRoute, ada);
  expect(listed.some(({ isFork }) => isFork)).toBe(true);
  const wanted = keyed(listed, "id", ({ costUsd, tokens, toolCalls, failedToolCalls, blocks }) => ({
    cost: about(costUsd),
    written: tokens && tokens.cacheWrite5m + tokens.cacheWrite1h,
    calls: toolCalls,
    failed: failedToolCalls,
    blocks,
  }));
  const figuresOf = async (list) =>
    keyed(
      await rowsOf(`SELECT session_id, ${list} FROM figures.sessions s`),
      "session_id",
      ({ session_id, ...rest }) => rest,
    );
  expect(
    await figuresOf(
      "cost_usd AS cost, cache_write_tokens AS written, tool_calls AS calls, failed_tool_calls AS failed, blocks",
    ),
  ).toEqual(wanted);
  const own = "WHERE session_id = s.session_id";
  expect(
    await figuresOf(`(SELECT sum(cost_usd) FROM figures.requests ${own}) AS cost,
      (SELECT sum(cache_write_tokens) FROM figures.requests ${own}) AS written,
      (SELECT count(*) FROM figures.tool_calls ${own}) AS calls,
      (SELECT count(*) FROM figures.tool_calls ${own} AND status = 'failed') AS failed,
      (SELECT count(*) FROM figures.blocks ${own}) AS blocks`),
  ).toEqual(wanted);
  expect(await rowsOf("SELECT FROM figures.requests WHERE thread = 'unitemised' AND cost_usd > 0")).not.toEqual([]);
  expect(await rowsOf("SELECT DISTINCT person, pg_typeof(cost_usd) AS money FROM figures.sessions ORDER BY 1")).toEqual(
    [
      { person: "ada@example.com", money: "numeric" },
      { person: "bo@example.com", money: "numeric" },
    ],
  );
});

test.each([
  ["model", "model"],
  ["day", "(at AT TIME ZONE 'UTC')::date"],
])("spend by %s is that of the Cost page", async (groupBy, key) => {
  const rows = await rowsOf(`SELECT ${key} AS key, sum(cost_usd) AS usd FROM figures.requests GROUP BY 1`);
  const page = await readAll(costRoute, ada, { groupBy });
  expect(keyed(rows, "key", ({ usd }) => usd)).toEqual(keyed(page, "key", ({ costUsd }) => about(costUsd)));
});

test.each(["switches", "resumes"])("%s count and add up as on the Cost page", async (kind) => {
  const { applied, estimatedUsd, actualUsd, extraUsd } = (await read(reportRoute, ada))[kind];
  expect(actualUsd).toBeGreaterThan(0);
  expect(
    await rowOf(`SELECT count(*), sum(estimated_usd) AS estimated, sum(actual_usd) AS actual, sum(extra_usd) AS extra
      FROM figures.${kind}`),
  ).toEqual({ count: applied, estimated: about(estimatedUsd), actual: about(actualUsd), extra: about(extraUsd) });
});

test("hook runs add up to the totals of the Hooks page", async () => {
  const { totals } = await read(hooksRoute, ada);
  expect(totals.runs).toBeGreaterThan(0);
  const sums = Object.keys(totals).map((name) => `sum(${columnOf(name)}) AS "${name}"`);
  expect(await rowOf(`SELECT ${sums} FROM figures.hook_runs`)).toEqual(totals);
});

test("tool calls add up to the Tools page", async () => {
  const rows = await rowsOf(`
    SELECT tool AS key, count(*) AS calls, count(*) FILTER (WHERE status = 'blocked') AS blocked,
      sum(duration_ms) FILTER (WHERE NOT upper_bound) AS "totalMs" FROM figures.tool_calls GROUP BY 1 ORDER BY 2 DESC, 1`);
  expect(await readAll(toolsRoute, ada)).toMatchObject(rows);
});

test("blocks have the reason and rule of the Blocks page, and so do their calls", async () => {
  const listed = await readAll(blocksRoute, ada);
  const rows = await rowsOf(`
    SELECT session_id AS "sessionId", tool_use_id AS "toolUseId", blocked_by AS by, summary, reason, rule FROM content.blocks`);
  expect(rows).toHaveLength(listed.length);
  expect(listed).toEqual(expect.arrayContaining(rows.map((row) => expect.objectContaining(row))));
  const withRule = (view) =>
    rowsOf(`SELECT session_id, tool_use_id, rule FROM ${view} WHERE rule <> '' AND tool <> '' ORDER BY 1, 2`);
  expect(await withRule("content.tool_calls")).toEqual(await withRule("content.blocks"));
  expect(await withRule("content.blocks")).not.toEqual([]);
});

test("a session's hook events are those of the API", async () => {
  const id = recording("plain").hooks[0].payload.session_id;
  const { items } = await read(eventsRoute, ada, { limit: 1000 }, { id });
  const rows = await db.query(sql`
    SELECT id, at, name, payload FROM content.events WHERE session_id = ${id} AND source = 'hook' ORDER BY at, id`);
  expect(rows).toEqual(items.map((item) => ({ ...item, at: new Date(item.at), name: item.payload.hook_event_name })));
});

test("a filter on time opens only the payloads that pass it", async () => {
  const [{ at }] = await rowsOf("SELECT at FROM content.events ORDER BY at DESC OFFSET 20 LIMIT 1");
  const latest = `content.events WHERE at >= '${at.toISOString()}'`;
  const [{ count }] = await rowsOf(`SELECT count(*) FROM ${latest}`);
  const plan = await rowsOf(`EXPLAIN ANALYZE SELECT FROM ${latest} AND payload ? 'cwd'`);
  const scans = plan.map((row) => row["QUERY PLAN"]).filter((line) => line.includes(" on payload_groups "));
  expect(scans).toEqual([expect.stringContaining(`loops=${count})`)]);
});

test("a transcript row that a fork copied is an event of the parent alone, and no other row is left out", async () => {
  const lines = recording("fork").transcripts.filter(({ payload }) => payload.uuid);
  const uuids = [...new Set(lines.map(({ payload }) => payload.uuid))].sort();
  expect(uuids.length).toBeLessThan(lines.length);
  const rows = await db.query(sql`
    SELECT payload ->> 'uuid' AS uuid FROM content.events
    WHERE session_id = ANY (${lines.map(({ payload }) => payload.sessionId)}) AND source = 'transcript' AND payload ->> 'uuid' <> ''`);
  expect(rows.map(({ uuid }) => uuid).sort()).toEqual(uuids);
});

test("planted content is in every view of content, and in none of figures", async () => {
  expect(await holding(MARKER, Object.keys(VIEWS))).toEqual(viewsIn("content").sort());
});

test("the manual names each view and column, and its six queries find something", async () => {
  for (const [name, { columns }] of Object.entries(VIEWS)) {
    const shared = { ...VIEWS[name.replace("content", "figures")]?.columns };
    const own = Object.keys(columns).filter((column) => name.startsWith("figures") || !(column in shared));
    expect(manual.columnsOf(name), name).toEqual(expect.arrayContaining(own));
  }
  expect(manual.queries).toHaveLength(6);
  for (const query of manual.queries) expect(await rowsOf(query), query).not.toEqual([]);
});

test("a deleted session is in no view", async () => {
  const id = recording("deny-rule").hooks[0].payload.session_id;
  expect(await holding(id, Object.keys(VIEWS))).toContain("content.blocks");
  await deleteSession(db, ada.viewer, id);
  expect(await holding(id, Object.keys(VIEWS))).toEqual([]);
});

test("expired content is gone before anything is derived again, and the figures stay", async () => {
  const cost = async () =>
    sumOf(await rowsOf("SELECT cost_usd FROM content.sessions ORDER BY session_id"), (row) => row.cost_usd);
  const before = await cost();
  await expireContent(db, new Date("2100-01-01"));
  expect(await rowsOf(`SELECT FROM blocks WHERE reason LIKE '%${MARKER}%'`)).not.toEqual([]);
  expect(await holding(MARKER, Object.keys(VIEWS))).toEqual([]);
  expect(await rowsOf("SELECT FROM content.events")).toEqual([]);
  expect(await cost()).toBe(before);
});
