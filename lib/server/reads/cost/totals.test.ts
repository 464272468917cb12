import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { generateDemo } from "@/lib/demo";
import type { RequestRow } from "@/lib/model/api/cost-rows";
import { COST_GROUPS } from "@/lib/model/cost";
import { toNanos } from "@/lib/model/usage";
import { type Db, sql } from "@/lib/server/db";
import { linesOf } from "@/lib/server/demo";
import { feed } from "@/lib/server/projection/testing";
import type { Viewer } from "@/lib/server/team";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { localDay } from "../local-day";
import { whereSessions } from "../sessions/where-sessions";
import { listCostGroups } from "./groups";
import { listRequests } from "./requests";
import { getSpendSeries } from "./series";
import { getCostSummary } from "./summary";

// Europe's clocks go back on the second of these three days.
const NOW = new Date("2026-10-27T00:00:00Z");
const ZONES = ["UTC", "Asia/Tokyo", "Asia/Calcutta", "Asia/Kathmandu", "Europe/Paris", "Pacific/Chatham", "Etc/GMT+12"];
const dayOf = (at, timeZone) => new Date(at).toLocaleDateString("en-CA", { timeZone });
const nanos = (rows, field) => rows.reduce((sum, row) => sum + toNanos(row[field] ?? 0), 0);

async function everyRow(list, limit) {
  const rows = [];
  let cursor: string | undefined;
  do {
    const page = await list({ limit, cursor });
    rows.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return rows;
}

let db: Db;
let viewer: Viewer;
let requests: RequestRow[];
beforeAll(async () => {
  db = await testDb();
  const people = [await testPerson(db, "ada", "owner"), await testPerson(db, "bo")];
  viewer = people[0].viewer;
  const sessions = [...generateDemo({ seed: 11, nowMs: NOW.getTime(), days: 5 })].slice(0, 12);
  for (const [index, session] of sessions.entries()) {
    await feed(db, linesOf(session), people[index % 2].sender);
  }
  requests = await everyRow((page) => listRequests(db, viewer, { sort: "time", ...page }, "all"), 97);
}, 120_000);

test.each(["project", "branch", "model"])("several values of %s keep the requests of each", async (facet) => {
  const values = [...new Set(requests.map((row) => row[facet] ?? ":none"))].slice(0, 2);
  expect(values).toHaveLength(2);
  const kept = requests.filter((row) => values.includes(row[facet] ?? ":none"));
  const { spend } = await getCostSummary(db, { [facet]: [...values, "unused"] }, NOW);
  expect(nanos([spend], "costUsd")).toBe(nanos(kept, "costUsd"));
  const sessionsWith = async (filter) => {
    const rows = await db.query(sql`SELECT session_id FROM sessions s WHERE ${whereSessions({ [facet]: filter })}`);
    return rows.map((row) => row.session_id);
  };
  const ofEach = (await Promise.all(values.map(sessionsWith))).flat();
  expect(new Set(await sessionsWith(values))).toEqual(new Set(ofEach));
});

test("every grouping, series and list has the same total, for any period and time zone", async () => {
  expect(requests.length).toBeGreaterThan(200);
  // On or just beside a request, so that a period's edge cuts through a bucket.
  const edge = fc
    .tuple(fc.constantFrom(...requests), fc.constantFrom(0, 1, -420_000))
    .map(([request, shiftMs]) => new Date(Date.parse(request.at) + shiftMs).toISOString());
  const optional = (values) => fc.option(values, { nil: undefined, freq: 3 });
  const model = fc.constantFrom(undefined, undefined, requests[0].model);
  const anyFilters = fc.record({ from: optional(edge), to: optional(edge), tz: fc.constantFrom(...ZONES), model });

  const agrees = fc.asyncProperty(anyFilters, async (filters) => {
    const { from = "0", to = "9", tz } = filters;
    const within = requests.filter(
      (row) => row.at >= from && row.at < to && row.model === (filters.model ?? row.model),
    );
    const want = [nanos(within, "costUsd"), nanos(within, "usd"), nanos(within, "avoidableUsd")];
    const totalsOf = (rows) => ["costUsd", "cacheWriteUsd", "avoidableUsd"].map((field) => nanos(rows, field));

    expect(totalsOf([(await getCostSummary(db, filters, NOW)).spend])).toEqual(want);
    for (const groupBy of COST_GROUPS) {
      const rows = await everyRow((page) => listCostGroups(db, viewer, { ...filters, groupBy, ...page }), 5);
      expect(totalsOf(rows)).toEqual(want);
      if (groupBy === "day")
        expect(rows.map((row) => row.key)).toEqual([...new Set(within.map((r) => dayOf(r.at, tz)))]);
    }
    for (const [stack, step, total] of [
      ["kind", "day", want[0]],
      ["model", "quarter-hour", want[0]],
      ["cause", "day", want[1]],
    ]) {
      expect(nanos(await getSpendSeries(db, { ...filters, stack, step }), "usd")).toBe(total);
    }
    const writes = await everyRow(
      (page) => listRequests(db, viewer, { ...filters, sort: "cost", ...page }, "writes"),
      150,
    );
    expect(nanos(writes, "usd")).toBe(want[1]);
  });
  await fc.assert(agrees, { seed: 6, numRuns: 15 });
}, 120_000);

const ODD_ZONES = ["America/Santiago", "America/Havana", "Australia/Lord_Howe", "Africa/Casablanca"];

test.each([...ZONES, ...ODD_ZONES])("a day in %s is that of its clocks", async (zone) => {
  const rows = await db.query(sql`
    SELECT at, ${localDay(sql`at`, zone)} AS day
    FROM generate_series('2026-01-01Z'::timestamptz, '2026-12-31Z', '495 minutes') at`);
  const { format } = new Intl.DateTimeFormat("en-CA", { timeZone: zone });
  expect(rows.map((row) => row.day)).toEqual(rows.map((row) => format(row.at)));
});
