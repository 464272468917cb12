import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { testDb } from "@/lib/server/testing";
import { createToken, findTokenHolder } from "./tokens";

test("a token is recognised on a read-only database, and its use is noted on any other", async () => {
  const db = await testDb();
  const { id, token } = await createToken(db, { personId: null, scope: "ingest", name: "CI" });
  await db.transaction(async (tx) => {
    await tx.query(sql`SET TRANSACTION READ ONLY`);
    expect(await findTokenHolder(tx, token)).toMatchObject({ tokenId: id });
  });
  await findTokenHolder(db, token);
  expect(await db.query(sql`SELECT id FROM tokens WHERE last_used_at IS NOT NULL`)).toEqual([{ id }]);
});
