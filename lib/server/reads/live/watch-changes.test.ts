import { expect, onTestFinished, test } from "vitest";
import { sql } from "@/lib/server/db";
import { feed } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { testDb } from "@/lib/server/testing";
import { watchChanges } from "./watch-changes";

test("a listener hears once of what changed since it read its data", async () => {
  const db = await testDb();
  const change = (id) => feed(db, [sessionRecords(id).hook(0, "Stop")]);
  const listen = (behindMs) => {
    const heard = [];
    onTestFinished(watchChanges(db, behindMs, ({ sessionIds }) => heard.push(...sessionIds)));
    return heard;
  };
  await change("earlier");
  await db.query(sql`UPDATE sessions SET derived_at = ${new Date(Date.now() - 20_000)}`);

  const [quick, slow] = [listen(0), listen(40_000)];
  await expect.poll(() => slow).toEqual(["earlier"]);
  await change("later");
  await expect.poll(() => [quick, slow]).toEqual([["later"], ["earlier", "later"]]);
});
