import fc from "fast-check";
import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { feed } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { testDb } from "@/lib/server/testing";
import { expectTotalsExact } from "@/lib/server/testing/expect-totals-exact";
import { removeSession } from "@/lib/server/upkeep/deletion/remove-session";
import { refreshTotals } from "./spend-totals";

const QUARTER_HOUR = 900;

const answer = (session, quarter, id, output, model = "claude-opus-5") =>
  sessionRecords(session).answer(quarter * QUARTER_HOUR, id, { input_tokens: 3, output_tokens: output }, { model });

test("totals are those of the buckets after any change, summed again or not", async () => {
  const db = await testDb();
  const session = fc.constantFrom("a", "b", "c");
  const model = fc.constantFrom("claude-opus-5", "claude-sonnet-4-6", "unpriced");
  const step = fc.oneof(
    // An earlier row of a known response moves it to another quarter hour.
    { weight: 4, arbitrary: fc.record({ session, quarter: fc.nat(3), id: fc.nat(2), output: fc.nat(999), model }) },
    { weight: 3, arbitrary: fc.constant({ refresh: true }) },
    { weight: 1, arbitrary: fc.record({ remove: session }) },
  );
  for (const [run, steps] of fc.sample(fc.array(step, { minLength: 12 }), { seed: 3, numRuns: 5 }).entries()) {
    for (const { refresh, remove, session, quarter, id, output, model } of steps) {
      if (refresh) await refreshTotals(db);
      else if (remove) await db.transaction((tx) => removeSession(tx, `${remove}${run}`, null));
      else await feed(db, [answer(`${session}${run}`, quarter, `${session}${run}-${id}`, output, model)]);
      await expectTotalsExact(db);
    }
  }
}, 60_000);

test("a refresh leaves one row for each quarter hour and model, and none of a deleted session", async () => {
  const db = await testDb();
  const stored = async () => {
    await refreshTotals(db);
    const [counts] = await db.query(sql`
      SELECT count(*) AS rows, sum(output) AS output, (SELECT count(*) FROM stale_totals) AS stale FROM spend_totals`);
    return counts;
  };
  const long = Array.from({ length: 600 }, (_, quarter) => answer("long", quarter, `long-${quarter}`, 1));
  await feed(db, [...long, answer("short", 0, "short", 10)]);
  expect(await stored()).toEqual({ rows: 600, output: 610, stale: 0 });

  await db.transaction((tx) => removeSession(tx, "long", null));
  expect(await stored()).toEqual({ rows: 1, output: 10, stale: 0 });
});

test("refreshes that run beside the projector and each other lose no change", async () => {
  const db = await testDb();
  let isFeeding = true;
  const keepRefreshing = async () => {
    while (isFeeding) await refreshTotals(db);
  };
  const keepFeeding = async (session) => {
    for (let n = 0; n < 15; n++) await feed(db, [answer(session, n % 2, `${session}-${n}`, 1)]);
  };
  const fed = Promise.all(["a", "b", "c"].map(keepFeeding)).finally(() => {
    isFeeding = false;
  });
  await Promise.all([fed, keepRefreshing(), keepRefreshing()]);
  await refreshTotals(db);
  expect(await db.query(sql`SELECT sum(output) FROM spend_totals`)).toEqual([{ sum: 45 }]);
}, 60_000);
