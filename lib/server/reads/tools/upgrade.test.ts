import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { migrate, readMigrations } from "@/lib/server/db/migrate";
import { emptyTestDb } from "@/lib/server/testing/test-db";
import { readProgress } from "@/lib/server/upkeep/health";
import { getActivity } from "../sessions/get-activity";

test("calls that have yet to become rows are pending from the moment of the upgrade", async () => {
  const db = await emptyTestDb();
  const released = readMigrations().filter(({ name }) => name < "0020");
  await migrate(db, released);
  await db.query(sql`
    INSERT INTO tool_buckets (session_id, segment, position, at, person_id, tool, calls, failed, blocked, durations_ms)
    SELECT 's' || n % 2, 0, n, now(), 'ada', 'Bash', 1, 0, 0, '{5}' FROM generate_series(1, 4) n`);
  await migrate(db);
  expect(await readProgress(db, new Date(), 0)).toMatchObject({ pending: 2 });
  expect(await getActivity(db)).toMatchObject({ rebuilding: 2 });
});
