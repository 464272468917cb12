import fs from "node:fs";
import path from "node:path";
import { sql } from "@/lib/server/db";
import { expect, type Product, test } from "../support";
import { FILES, fixturePath, readFixtureJson } from "./fixture-files";
import { loadHome } from "./home";
import { bySession, observe, sessionFigures, sessionRecords } from "./observe";
import { loadTables } from "./tables";

async function expectAccess(product: Product, { member, stored }): Promise<void> {
  const statusWith = async (token: string, route: string) =>
    (await product.fetch(`/api/v1/${route}`, { headers: { authorization: `Bearer ${token}` } })).status;
  const shared = Object.keys(stored.shared).find((id) => stored.shared[id]);
  expect(await statusWith(member.readToken, `sessions/${shared}/events`)).toBe(200);
  expect(await statusWith(member.revokedToken, "sessions")).toBe(401);
  await product.post("/api/auth/password", { email: member.email, password: member.password });
}

async function expectWhole(product: Product, version: string): Promise<void> {
  const expected = readFixtureJson(version, FILES.expected);
  const records = readFixtureJson(version, FILES.records);
  // An upgrade derives history again in the background.
  await expect(async () => {
    await product.settled();
    expect(await observe(product)).toMatchObject(expected.stored);
  }).toPass({ timeout: 30_000 });
  expect(await bySession(product, sessionRecords)).toEqual(records);
  expect((await product.json("/api/v1/audit?limit=1000")).items).toEqual(
    expect.arrayContaining(expected.audit.map((entry) => expect.objectContaining(entry))),
  );
  await expectAccess(product, expected);

  const own = records[Object.keys(records).find((id) => expected.stored.shared[id])];
  expect(await product.send([...own, expected.deleted])).toMatchObject({ accepted: 0 });
  // Saving the prices has every session derived anew from its stored facts.
  await product.json("/api/v1/settings/prices", { method: "PUT", body: JSON.stringify(expected.stored.prices) });
  await product.settled();
  expect(await observe(product)).toMatchObject(expected.stored);
  expect(await product.json("/api/health")).toMatchObject({ setAside: 0 });
}

for (const version of fs.readdirSync(fixturePath())) {
  const home = readFixtureJson(version, FILES.home);
  const isToken = ({ name }) => name.endsWith("token");

  test(`the home of ${version} opens whole, and what its collector held arrives`, async ({ newProduct }) => {
    const product = newProduct();
    loadHome(product.home, home.filter(isToken));
    await product.withDb((db) => loadTables(db, readFixtureJson(version, FILES.tables)));
    await expectWhole(await product.start(), version);

    await product.stop();
    loadHome(product.home, home);
    await (await product.start()).must("flush");
    await product.settled();
    const { id, records, figures } = readFixtureJson(version, FILES.expected).spooled;
    expect(await sessionFigures(product, id)).toMatchObject(figures);
    expect((await sessionRecords(product, id)).length).toBeGreaterThanOrEqual(records);
    const config = await product.must("config");
    for (const setting of ["INTERNAL-[0-9]+", "/home/dev/private", "512"]) expect(config).toContain(setting);
    await product.must("uninstall");
    expect(fs.existsSync(path.join(product.home, ".claude", "settings.json"))).toBe(false);
  });

  test(`a backup of ${version} comes back whole, over this version's tables`, async ({ product }) => {
    await product.stop();
    await product.must("restore", fixturePath(version, FILES.backup));
    loadHome(product.home, home.filter(isToken));
    await expectWhole(await product.start(), version);
  });
}

test("data that a later version has migrated is refused, and stays as it is", async ({ product }) => {
  await product.withDb((db) =>
    db.query(sql`
      INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('', '', '9999_later', now())`),
  );
  await product.stop();
  for (const command of [["start", "--port", "0"], ["report"], ["backup"]]) {
    const { code, stderr } = await product.cli(...command);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/newer Hookscope.*Upgrade.*Nothing was changed/)]);
  }
});
