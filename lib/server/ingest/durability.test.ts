import { expect, test } from "vitest";
import { queryOne, sql } from "@/lib/server/db";
import { TEST_SENDER } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { testDb } from "@/lib/server/testing";
import { ingestRecords } from ".";

test("the log is on disk before the answer, also where Postgres is set not to wait for it", async () => {
  const db = await testDb();
  const lax = {
    ...db,
    query: (statement) =>
      db.transaction(async (tx) => {
        await tx.query(sql`SET LOCAL synchronous_commit = off`);
        const rows = await tx.query(statement);
        if (statement.text.includes("INSERT INTO chunks"))
          writtenUpTo.push((await queryOne(tx, sql`SELECT pg_current_wal_insert_lsn()::text AS at`)).at);
        return rows;
      }),
  };
  const writtenUpTo = [];
  const { hook } = sessionRecords("durable");
  for (let second = 0; second < 20; second++) {
    await ingestRecords(lax, TEST_SENDER, [hook(second, "Stop", {})]);
    const flush = sql`SELECT pg_current_wal_flush_lsn() >= ${writtenUpTo.at(-1)}::pg_lsn AS flushed`;
    expect(await queryOne(db, flush)).toEqual({ flushed: true });
  }
  expect(writtenUpTo).toHaveLength(20);
});
