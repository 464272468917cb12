import { createReadStream } from "node:fs";
import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { migrate, readMigrations } from "@/lib/server/db/migrate";
import { packagePath } from "@/lib/server/package-root";
import { queueRebuild } from "@/lib/server/store";
import { emptyTestDb } from "@/lib/server/testing";
import { restoreBackup } from "@/lib/server/upkeep/backup/restore-backup";
import { projectPending } from ".";

test("a fork of 0.2.0 is derived again from the old facts, and before its parent is", async () => {
  const db = await emptyTestDb();
  await migrate(
    db,
    readMigrations().filter(({ name }) => name < "0020"),
  );
  await restoreBackup(db, createReadStream(packagePath("e2e/stored-data/versions/0.2.0/backup.gz")));
  await db.query(sql`DELETE FROM pending`);
  const readForks = () =>
    db.query(sql`
      SELECT session_id, parent_id, prompts, cost_nanos, unitemised_nanos, projection_state -> 'relatedIds' AS related,
        (SELECT count(*) FROM transcript_ids t WHERE t.session_id = s.session_id) AS ids
      FROM sessions s WHERE is_fork`);
  const stored = await readForks();
  expect(stored).toMatchObject([{ related: [stored[0].parent_id] }]);

  await db.query(sql`DELETE FROM transcript_ids WHERE session_id = ${stored[0].session_id}`);
  await queueRebuild(db, [stored[0].session_id]);
  await projectPending(db);
  expect(await readForks()).toEqual(stored);
});
