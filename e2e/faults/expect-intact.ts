import { expect } from "@playwright/test";
import { type Db, sql } from "@/lib/server/db";
import { readTables } from "@/lib/server/projection/testing/read-tables";
import { queueRebuild, readRecords } from "@/lib/server/store";
import { SEGMENT_TABLES } from "@/lib/server/store/purge";
import type { Product } from "../support";
import type { Sent } from "./load";

const keyOf = ({ sessionId, line }: Sent) => `${sessionId} ${line.id} ${line.at} ${JSON.stringify(line.payload)}`;

async function expectStoredOnce(db: Db, sent: Sent[]) {
  const surplus = new Map(sent.map((record) => [keyOf(record), -1]));
  for (const { sessionId } of await db.prisma.sessionOwner.findMany()) {
    for await (const line of readRecords(db, sessionId)) {
      const key = keyOf({ sessionId, line });
      surplus.set(key, (surplus.get(key) ?? 0) + 1);
    }
  }
  expect([...surplus].filter(([, count]) => count !== 0).slice(0, 3), "records lost (-1) or extra").toEqual([]);
}

async function expectEqualToRebuild(db: Db, product: Product) {
  const before = await readTables(db);
  for (const table of ["sessions", ...SEGMENT_TABLES]) await db.query(sql`DELETE FROM ${sql.raw(table)}`);
  await queueRebuild(
    db,
    before.sessions.map(({ id }) => id),
  );
  await product.settled();
  const rebuilt = await readTables(db);
  expect(before.faults).toEqual([]);
  expect(before.sessions.length).toBe(await db.prisma.sessionOwner.count());
  for (const name of Object.keys(before)) expect(before[name], name).toEqual(rebuilt[name]);
}

/** Each record that was sent is stored once, unchanged, and the read tables are what a rebuild from nothing gives. */
export async function expectIntact(product: Product, sent: Sent[]) {
  await product.settled();
  await product.withDb(async (db) => {
    await expectStoredOnce(db, sent);
    await expectEqualToRebuild(db, product);
  });
}
