import { describe, expect, onTestFinished, test } from "vitest";
import { startRelay } from "../testing/relay";
import { createServerDatabase } from "../testing/server-database";
import { raw, sql } from ".";
import { connect } from "./connect";

const serverUrl = process.env.HOOKSCOPE_TEST_DATABASE_URL;
const LIMITS = { quietMs: 400, unreachableMs: 800, unknownMs: 2000 };

async function setUp() {
  const { config, drop } = await createServerDatabase(serverUrl);
  const relay = await startRelay(config.connectionString);
  const db = connect({ connectionString: relay.url, connectionTimeoutMillis: 2000 }, LIMITS);
  onTestFinished(async () => {
    await db.close();
    await relay.close();
    await drop();
  });
  await db.query(sql`CREATE TABLE settings (key text PRIMARY KEY)`);
  return { db, relay, url: new URL(config.connectionString) };
}

describe.skipIf(!serverUrl)("on a Postgres server", () => {
  test("a statement whose connection goes silent fails, and the next one works", async () => {
    const { db, relay } = await setUp();
    relay.silenceAfter("lost");
    await expect(db.query(sql`SELECT 'lost'`)).rejects.toMatchObject({ code: "ETIMEDOUT" });
    relay.silenceAfter("COUNT");
    await expect(db.prisma.setting.count()).rejects.toThrow();
    expect(await db.prisma.setting.count()).toBe(0);
  });

  test("a silent transaction gives up its locks", async () => {
    const { db, relay } = await setUp();
    const insert = sql`INSERT INTO settings VALUES ('locked')`;
    relay.silenceAfter("locked");
    await expect(db.transaction((tx) => tx.query(insert))).rejects.toThrow("went silent");
    await db.query(insert);
  });

  test("and does so after an outage in which Postgres could not be told", async () => {
    const { db, relay } = await setUp();
    const insert = sql`INSERT INTO settings VALUES ('locked')`;
    const interrupted = db.transaction(async (tx) => {
      await tx.query(insert);
      relay.silence();
    });
    await expect(interrupted).rejects.toThrow("went silent");
    relay.mend();
    await db.query(insert);
  });

  test("slow statements go on, also with the pool full and while they wait for a lock", async () => {
    const { db } = await setUp();
    const holder = db.transaction((tx) => tx.query(raw("LOCK settings; SELECT pg_sleep(3)")));
    const others = Array.from({ length: 9 }, () =>
      db.query(sql`SELECT pg_sleep(1)`).then(() => db.query(sql`SELECT count(*) FROM settings`)),
    );
    await holder;
    expect((await Promise.all(others)).flat()).toEqual(Array(9).fill({ count: 0 }));
  });

  test("long work goes on where no second connection is allowed", async () => {
    const { db, url } = await setUp();
    url.username = url.pathname.slice(1);
    await db.query(raw(`CREATE USER ${url.username} PASSWORD '${url.password}' CONNECTION LIMIT 1`));
    const limited = connect({ connectionString: url.href }, LIMITS);
    const answer = await limited.transaction((tx) => tx.query(sql`SELECT 1 AS n FROM pg_sleep(3)`), { isLong: true });
    expect(answer).toEqual([{ n: 1 }]);
    await limited.close();
    await db.query(raw(`DROP USER ${url.username}`));
  });

  test("closing does not wait for silent connections", async () => {
    const { relay } = await setUp();
    const db = connect({ connectionString: relay.url }, LIMITS);
    await db.query(sql`SELECT`);
    relay.silence();
    await expect(db.close()).resolves.toBeUndefined();
  });
});
