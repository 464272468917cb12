import { expect, test } from "vitest";
import { emptyTestDb } from "@/lib/server/testing";
import { migrate, readMigrations } from "./migrate";
import { sql } from "./sql";
import { listTables } from "./tables";

test("the tables are those that the applied migrations left, also once another has taken a name of theirs", async () => {
  const db = await emptyTestDb();
  const names = async () => (await listTables(db)).map(({ name }) => name);
  const allNames = async () => {
    const all = await db.query(sql`
      SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations' ORDER BY 1`);
    return all.map(({ tablename }) => tablename);
  };
  expect(await names()).toEqual([]);

  await migrate(
    db,
    readMigrations().filter(({ name }) => name < "0020"),
  );
  expect(await names()).toEqual(await allNames());

  await migrate(db);
  const own = await allNames();
  for (const taken of [sql`claims`, sql`stale_totals`]) await db.query(sql`CREATE TABLE ${taken} (id int)`);
  expect(await names()).toEqual(own);
});
