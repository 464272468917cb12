// Never run: `tsc` checks these, and fails on any expected error that does not come.
import { expectTypeOf, test } from "vitest";
import type { Lead } from "@/lib/model/lead";
import { columns, computed, empty, orNull, type Queryable, sql } from ".";
import { checkedRows, insertRows } from "./rows";

declare const db: Queryable;
const pending = { sessionId: "s", id: "a", queuedAt: 0 };

test("a row to insert has the table's fields and no other", () => {
  insertRows("pending", [pending, { ...pending, firstAt: new Date() }]);
  checkedRows({ pending: [pending] });
  const misspelt = { fristAt: 0 };
  // @ts-expect-error
  insertRows("pending", [{ ...pending, ...misspelt }]);
  // @ts-expect-error
  checkedRows({ pending: [{ ...pending, ...misspelt }] });
  // @ts-expect-error: missing
  insertRows("pending", [{ sessionId: "s", id: "a" }]);
  // @ts-expect-error: missing
  checkedRows({ pending: [{ sessionId: "s", id: "a" }] });
  // @ts-expect-error: mistyped
  insertRows("pending", [{ ...pending, id: 1 }]);
  // @ts-expect-error: null where the column allows none
  insertRows("pending", [{ ...pending, queuedAt: null }]);
});

test("a statement's row is the sum of its select lists", async () => {
  const ofBlock = columns("blocks b", "sessionId AS session", "at", "leads");
  const rows = await db.query(sql`
    SELECT ${ofBlock}, ${orNull(columns("people", "name"))}, ${columns("sessions s", "costNanos")},
      ${computed<{ n: number }>({ n: sql`count(*)` })} WHERE id = ${"a"} ${empty}`);
  expectTypeOf(rows.map((row) => ({ ...row }))).toEqualTypeOf<
    { session: string; at: Date; leads: Lead[] | null; name: string | null; costNanos: number | null; n: number }[]
  >();
  expectTypeOf(await db.query(sql`SELECT ${1}`)).toEqualTypeOf<unknown[]>();
});

test("a select list cannot disagree with the schema or its reader", () => {
  // @ts-expect-error: misspelt
  columns("sessions s", "titel");
  // @ts-expect-error: misspelt
  columns("sessions s", "titel AS name");
  // @ts-expect-error: a title may be null
  db.query<{ title: string }>(sql`SELECT ${columns("sessions", "title")}`);
  // @ts-expect-error: not selected
  db.query<{ title: string | null; cwd: string | null }>(sql`SELECT ${columns("sessions", "title")}`);
  // @ts-expect-error: what a caller expects is no evidence
  const _rows: Promise<{ title: string }[]> = db.query(sql`SELECT title FROM sessions`);
  // @ts-expect-error: not computed
  computed<{ n: number; m: number }>({ n: sql`1` });
});
