import { expect, test } from "vitest";
import { sessionRecords } from "@/lib/derive/blocks/testing/turn";
import { sql } from "@/lib/server/db";
import { projectPending } from "@/lib/server/projection";
import { feed, readTables } from "@/lib/server/projection/testing";
import { queueRebuild } from "@/lib/server/store";
import { testDb } from "@/lib/server/testing";
import { describeLeads } from "./leads";

const work = Array.from({ length: 6 }, () => Array(40).fill("ran Bash ls"));
const turns = [["rule Read .env"], ...work, ["rule Bash head .env"], ["approved Bash cat .env => A=b"]];
const inTurn = (turn) => sessionRecords("s", turns).filter(({ id }) => id.startsWith(`${turn}-`));
const firstBlock = async (db) => (await db.query(sql`SELECT aftermath, leads FROM blocks WHERE id = 's.0-0'`))[0];

async function expectSameWhenRebuilt(db) {
  const tables = await readTables(db);
  await queueRebuild(db);
  await projectPending(db);
  expect(await readTables(db)).toEqual(tables);
}

test("a lead many segments later reaches its block, and is taken back when a late record explains it", async () => {
  const db = await testDb();
  for (const turn of [0, 1, 2, 3, 4, 5, 6]) await feed(db, inTurn(turn));
  expect((await db.query(sql`SELECT 1 FROM segments`)).length).toBeGreaterThan(1);
  expect(await firstBlock(db)).toEqual({ aftermath: "gave_up", leads: [] });

  await feed(db, inTurn(8));
  const { aftermath, leads } = await firstBlock(db);
  expect(aftermath).toBe("workaround");
  expect(await describeLeads(db, "s", leads, ".env")).toMatchObject([
    { text: "cat .env", evidence: "printed", output: "A=b", approvedBy: "user", laterTurn: true, prompt: "Tidy up" },
  ]);
  await expectSameWhenRebuilt(db);

  await feed(db, inTurn(7));
  expect(await firstBlock(db)).toEqual({ aftermath: "gave_up", leads: [] });
  await expectSameWhenRebuilt(db);
  await db.close();
});
