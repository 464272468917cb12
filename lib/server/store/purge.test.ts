import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { feed } from "@/lib/server/projection/testing";
import { secondsIn, sessionRecords } from "@/lib/server/projection/testing/builders";
import { testDb } from "@/lib/server/testing";
import { CITUS_WORKERS } from "@/lib/server/testing/server-database";
import { removeSession } from "@/lib/server/upkeep/deletion/remove-session";

/** Recent, since a record for an idle session waits for the deletion. */
function answer(agoSeconds, id) {
  const seconds = Math.floor((Date.now() - Date.parse(secondsIn(0))) / 1000) - agoSeconds;
  return sessionRecords("s").answer(seconds, id, { input_tokens: 3, output_tokens: 5 });
}

const ACTIVITY = sql.raw(CITUS_WORKERS.length > 0 ? "citus_stat_activity" : "pg_stat_activity");
const BLOCKED = sql`SELECT 1 FROM ${ACTIVITY} WHERE datname = current_database() AND wait_event_type = 'Lock'`;

// The embedded database runs one transaction at a time.
test.runIf(process.env.HOOKSCOPE_TEST_DATABASE_URL).each(["chunks", "search_segments"])(
  "a record that arrives while a deletion is at the %s leaves no session and no spend",
  async (table) => {
    const db = await testDb();
    await feed(db, [answer(3600, "first")]);
    let late: Promise<void>;
    async function sendLate() {
      let isDone = false;
      late = feed(db, [answer(0, "late")]).finally(() => {
        isDone = true;
      });
      await expect.poll(async () => isDone || (await db.query(BLOCKED)).length > 0).toBe(true);
    }
    await db.transaction((tx) => {
      async function query(statement) {
        if (statement.text.startsWith(`DELETE FROM ${table} `)) await sendLate();
        return tx.query(statement);
      }
      return removeSession({ query, prisma: tx.prisma }, "s", null);
    });
    await expect(late).resolves.toBeUndefined();

    expect(await db.query(sql`SELECT 1 FROM usage_buckets`)).toEqual([]);
    expect(await db.query(sql`SELECT 1 FROM sessions UNION ALL SELECT 1 FROM chunks`)).toEqual([]);
  },
);
