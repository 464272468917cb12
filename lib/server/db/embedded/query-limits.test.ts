import pg from "pg";
import { expect, test } from "vitest";
import { cleanUpLater } from "../../testing/cleanups";
import { createMemoryDatabase } from "../../testing/memory-database";
import { simpleQuery } from "./wire";

test("a query is cancelled once its client has gone, and the next client's is not", async () => {
  const { config, drop } = await createMemoryDatabase();
  const [leaving, staying] = [new pg.Client({ ...config, statement_timeout: 1_000_000 }), new pg.Client(config)];
  cleanUpLater(() => staying.end().then(drop));
  await Promise.all([leaving.connect(), staying.connect()]);
  await leaving.query("BEGIN; SELECT pg_advisory_lock(1)");
  const { stream } = leaving.on("error", () => {}).connection;
  stream.write(simpleQuery("SELECT pg_sleep(1000)"));
  stream.destroy();
  const { rows } = await staying.query(
    "SELECT pg_sleep(0.3), count(*)::int AS locks FROM pg_locks WHERE locktype = 'advisory'",
  );
  expect(rows).toMatchObject([{ locks: 0 }]);
});
