import { describe, expect, test } from "vitest";
import { testDb } from "../testing";
import { sql } from ".";
import { connect } from "./connect";
import { isDatabaseAway, isReadOnly, isUnstorableText } from "./failures";

const failureOf = (work) => work.catch((error) => error);

const db = await testDb();

describe.each([
  ["SQL", (db, value) => db.query(sql`INSERT INTO settings VALUES ('k', ${JSON.stringify(value)}, now())`)],
  ["Prisma", (db, value) => db.prisma.setting.create({ data: { key: "k", value, updatedAt: new Date() } })],
])("a failure in %s", (_name, write) => {
  test.each([
    ["a NUL", "\0"],
    ["half a surrogate pair", "\ud83d"],
  ])("%s cannot be stored", async (_name, odd) => {
    expect(await failureOf(write(db, [odd]))).toSatisfy(isUnstorableText);
  });

  test("a read-only transaction is named in Postgres's words", async () => {
    const attempt = db.transaction(async (tx) => {
      await tx.query(sql`SET TRANSACTION READ ONLY`);
      await write(tx, 1);
    });
    const error = await failureOf(attempt);
    expect([isReadOnly(error), error.message]).toEqual([true, "cannot execute INSERT in a read-only transaction"]);
  });

  test("a missing socket is a database that is away", async () => {
    const away = connect({ host: import.meta.dirname });
    expect(await failureOf(write(away, 1))).toSatisfy(isDatabaseAway);
    await away.close();
  });
});
