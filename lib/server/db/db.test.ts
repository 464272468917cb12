import { describe, expect, test } from "vitest";
import { z } from "zod";
import { readSetting, writeSetting } from "@/lib/server/settings";
import { emptyTestDb, testDb } from "../testing";
import { columns, computed, getDb, sql } from ".";
import { appliedMigrations, migrate } from "./migrate";
import { insertRows } from "./rows";

describe("queries", () => {
  test("values keep their meaning both ways", async () => {
    const db = await testDb();
    const bytes = Buffer.alloc(3_000_000, "\0\xff'", "latin1");
    const at = new Date("2027-01-02T03:04:05.678Z");
    const [row] = await getDb().query(sql`
      SELECT ${bytes}::bytea AS bytes, ${at}::timestamptz AS at, ${"'; --😀"}::text AS text, 2::bigint ^ 40 AS float,
        ${2 ** 50}::bigint AS big, 1.5::numeric AS exact, ARRAY[1, NULL]::bigint[] AS list, '2027-01-02'::date AS day`);
    expect(row.bytes.equals(bytes)).toBe(true);
    expect(row).toMatchObject({ at, text: "'; --😀", big: 2 ** 50, exact: 1.5, list: [1, null], day: "2027-01-02" });

    await db.prisma.setting.create({ data: { key: "k", value: 1, updatedAt: at } });
    expect(await db.query(sql`SELECT updated_at FROM settings WHERE key = 'k'`)).toEqual([{ updated_at: at }]);
  });

  test("concurrent transactions, failures and reads do not mix", async () => {
    const db = await testDb();
    await db.query(sql`CREATE TABLE numbers (n integer PRIMARY KEY)`);
    const attempt = (n) =>
      db.transaction(async (tx) => {
        await tx.query(sql`INSERT INTO numbers VALUES (${n})`);
        if (n % 3 === 1) throw new Error("changed my mind");
        if (n % 3 === 2) await tx.query(sql`INSERT INTO numbers VALUES (${n})`);
      });
    const numbers = Array.from({ length: 60 }, (_, n) => n);
    const [, echoes] = await Promise.all([
      Promise.allSettled(numbers.map(attempt)),
      Promise.all(numbers.map((n) => db.query(sql`SELECT ${n}::integer AS n`))),
    ]);
    expect(echoes.map(([row]) => row.n)).toEqual(numbers);
    const kept = await db.query(sql`SELECT n FROM numbers ORDER BY n`);
    expect(kept.map((row) => row.n)).toEqual(numbers.filter((n) => n % 3 === 0));
  });

  test("a transaction that swallowed a failure does not pass for committed", async () => {
    const db = await testDb();
    await expect(db.transaction((tx) => tx.query(sql`SELECT 1 / 0`).catch(() => {}))).rejects.toThrow("rolled back");
    const failInPrisma = (tx) => tx.prisma.setting.count({ where: { key: "\0" } }).catch(() => {});
    await expect(db.transaction(failInPrisma)).rejects.toThrow("rolled back");
  });

  test("Prisma and SQL share a transaction", async () => {
    const db = await testDb();
    const attempt = (n) =>
      db.transaction(async (tx) => {
        const key = `key ${n}`;
        // With an empty update, Prisma reads and then writes in a transaction of its own.
        await tx.prisma.setting.upsert({
          where: { key },
          create: { key, value: 0, updatedAt: new Date() },
          update: {},
        });
        await tx.query(sql`UPDATE settings SET value = ${n} WHERE key = ${key}`);
        const { value } = await tx.prisma.setting.findUnique({ where: { key } });
        if (n % 2 === 1) throw new Error(`undo ${value}`);
        return value;
      });
    const numbers = Array.from({ length: 8 }, (_, n) => n);
    const results = await Promise.all(numbers.map((n) => attempt(n).catch(({ message }) => message)));
    expect(results).toEqual([0, "undo 1", 2, "undo 3", 4, "undo 5", 6, "undo 7"]);
    const kept = await db.prisma.setting.findMany({ orderBy: { key: "asc" } });
    expect(kept.map(({ value }) => value)).toEqual([0, 2, 4, 6]);
  });

  test("a transaction cannot be used after its end", async () => {
    const db = await testDb();
    const { tx, settings } = await db.transaction(async (tx) => ({ tx, settings: tx.prisma.setting }));
    await expect(tx.query(sql`SELECT 1`)).rejects.toThrow("after its end");
    await expect(settings.count()).rejects.toThrow("after its end");
    expect(() => tx.prisma).toThrow("after its end");
  });

  test("a select list names its values as its type does", async () => {
    const db = await testDb();
    const queuedAt = new Date("2027-01-02T03:04:05.678Z");
    await db.query(insertRows("pending", [{ sessionId: "s", id: "a", queuedAt: queuedAt.getTime() }]));
    const rows = await db.query(sql`
      SELECT ${columns("pending p", "sessionId AS session", "queuedAt", "firstAt")},
        ${computed({ idLength: sql`length(id) + ${1}` })} FROM pending p`);
    expect(rows).toEqual([{ session: "s", queuedAt, firstAt: null, idLength: 2 }]);
  });

  test("a setting reads as written, else as its default, else as null", async () => {
    const db = await testDb();
    expect(await readSetting(db, "k", z.array(z.string()))).toBeNull();
    expect(await readSetting(db, "k", z.array(z.string()).default([]))).toEqual([]);
    await writeSetting(db, "k", ["a"]);
    await writeSetting(db, "k", ["b"]);
    expect(await readSetting(db, "k", z.array(z.string()))).toEqual(["b"]);
  });
});

describe("migrations", () => {
  const first = { name: "1_a", script: "CREATE TABLE a (n integer);\nINSERT INTO a VALUES (1);" };
  const second = { name: "2_b", script: "INSERT INTO a VALUES (2);" };

  test("each applies once, even when several processes start together", async () => {
    const db = await emptyTestDb();
    await Promise.all([migrate(db, [first]), migrate(db, [first]), migrate(db, [first])]);
    await migrate(db, [{ ...first, script: first.script.replace("\n", "\r\n") }, second]);
    expect(await db.query(sql`SELECT n FROM a ORDER BY n`)).toEqual([{ n: 1 }, { n: 2 }]);
  });

  test("a failure leaves nothing half done", async () => {
    const db = await emptyTestDb();
    await migrate(db, [first]);
    await expect(migrate(db, [first, second, { name: "3_c", script: "nonsense" }])).rejects.toThrow("syntax error");
    expect([...(await appliedMigrations(db)).keys()]).toEqual(["1_a"]);
    expect(await db.query(sql`SELECT n FROM a`)).toEqual([{ n: 1 }]);
  });

  test("data from a newer or different build is refused", async () => {
    const db = await emptyTestDb();
    await migrate(db, [first, second]);
    await expect(migrate(db, [first])).rejects.toThrow("newer Hookscope");
    await expect(migrate(db, [first, { ...second, script: "SELECT 1" }])).rejects.toThrow("different migration 2_b");
  });
});
