import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { raw, sql } from "@/lib/server/db";
import { migrate, readMigrations } from "@/lib/server/db/migrate";
import { listTables } from "@/lib/server/db/tables";
import { allRecordings, feed } from "@/lib/server/projection/testing";
import { writeSetting } from "@/lib/server/settings";
import { createLink, redeemLink } from "@/lib/server/team/sign-in/links";
import { signedIn } from "@/lib/server/team/testing/cookies";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { findTokenHolder } from "@/lib/server/team/tokens/tokens";
import { emptyTestDb, testDb } from "@/lib/server/testing";
import { deletePerson } from "../deletion/delete-person";
import { restoreBackup } from "./restore-backup";
import { writeBackup } from "./write-backup";

async function backUp(db): Promise<Buffer> {
  const output = new PassThrough();
  return (await Promise.all([buffer(output), writeBackup(db, output, new Date())]))[0];
}

const restore = (db, file: Buffer, options = {}) => restoreBackup(db, Readable.from([file]), options);

async function everything(db) {
  const tables = {};
  for (const { name } of await listTables(db)) {
    const rows = await db.query(sql`SELECT to_jsonb(t)::text AS row FROM ${raw(name)} t`);
    tables[name] = rows
      .map(({ row }) => row)
      .filter((row) => !row.includes("data.restored"))
      .sort();
  }
  return tables;
}

const source = await testDb();
const { sender } = await testPerson(source, "ada");
await feed(
  source,
  allRecordings().flatMap(({ hooks, transcripts }) => [...hooks, ...transcripts]),
  sender,
);
await writeSetting(source, "json null", null);
await writeSetting(source, 'odd\n"key"\u2028\\u0000 😀', [1.1e-30, "\r\n"]);
const file = await backUp(source);
const original = await everything(source);

test("every row comes back, in an empty database or over data that is to be replaced", async () => {
  const target = await emptyTestDb();
  expect(await restore(target, file)).toMatchObject({ sessions: original.session_owners.length });
  expect(await everything(target)).toEqual(original);

  await testPerson(target, "bob");
  await expect(restore(target, file)).rejects.toThrow("--replace");
  await restore(target, file, { replace: true });
  expect(await everything(target)).toEqual(original);
});

test.each([
  ["empty", () => Buffer.alloc(0)],
  ["not gzip", () => Buffer.from("hello")],
  ["other gzip", () => gzipSync("hello")],
  ["cut short", () => file.subarray(0, -5000)],
  ["missing its checksum", () => file.subarray(0, -4)],
  [
    "missing a row",
    () =>
      gzipSync(
        gunzipSync(file)
          .toString()
          .replace(/^\[.*\n/m, ""),
      ),
  ],
])("a file that is %s changes nothing", async (_name, make) => {
  await expect(restore(source, make(), { replace: true })).rejects.toThrow("not a whole Hookscope backup");
  expect(await everything(source)).toEqual(original);
});

test("an older backup is upgraded, and a newer one refused", async () => {
  const target = await emptyTestDb();
  await expect(restore(target, file, { migrations: readMigrations().slice(0, -1) })).rejects.toThrow("newer Hookscope");
  const upgrade = { name: "9999_later", script: "UPDATE people SET name = upper(name)" };
  await restore(target, file, { migrations: [...readMigrations(), upgrade] });
  expect(await target.query(sql`SELECT name FROM people`)).toEqual([{ name: "ADA" }]);
  await expect(restore(target, file, { replace: true })).rejects.toThrow("newer Hookscope");
});

test("an older backup also replaces data that has been upgraded since", async () => {
  const script = "ALTER TABLE people ADD badge text; UPDATE people SET badge = upper(name)";
  const migrations = [...readMigrations(), { name: "9999_later", script }];
  const target = await emptyTestDb();
  await migrate(target, migrations);
  for (const name of ["bob", "cy"]) await testPerson(target, name);
  await expect(restore(target, file, { migrations })).rejects.toThrow("--replace");
  await restore(target, file, { migrations, replace: true });
  expect(await target.query(sql`SELECT badge FROM people`)).toEqual([{ badge: "ADA" }]);
});

test("a backup signs nobody in, and restoring it lets nobody back in", async () => {
  const db = await testDb();
  const [kept, revoked, suspended] = [await testPerson(db, "a"), await testPerson(db, "b"), await testPerson(db, "c")];
  const deleted = await testPerson(db, "d");
  const code = (await createLink(db, "invitation", kept.viewer.personId)).path.split("=")[1];
  await signedIn(db, kept.viewer.personId);
  const secrets = await db.query(sql`SELECT secret FROM cookie_secret UNION SELECT token FROM browser_sessions`);
  const earlier = await backUp(db);
  expect(secrets.map(({ secret }) => gunzipSync(earlier).includes(secret))).toEqual([false, false]);

  await db.query(sql`UPDATE tokens SET revoked_at = now() WHERE person_id = ${revoked.viewer.personId}`);
  await db.query(sql`UPDATE people SET suspended_at = now() WHERE id = ${suspended.viewer.personId}`);
  await deletePerson(db, kept.viewer, deleted.viewer.personId);
  expect(await redeemLink(db, "invitation", code)).toBe(kept.viewer.personId);
  await restore(db, earlier, { replace: true });
  const holders = await Promise.all(
    [kept, revoked, suspended, deleted].map(({ readToken }) => findTokenHolder(db, readToken)),
  );
  expect(holders.map(Boolean)).toEqual([true, false, false, false]);
  expect(await redeemLink(db, "invitation", code)).toBeNull();
});
