import fs from "node:fs";
import path from "node:path";
import { sql } from "@/lib/server/db";
import { embeddedLayout } from "@/lib/server/db/embedded/layout";
import { expect, hookLinesOf, type Product, test } from "../support";

const ADVICE = "hookscope restore FILE --replace";
const GARBAGE = Buffer.alloc(8192, "garbage");

async function backUp(product: Product) {
  await product.send(hookLinesOf("plain"));
  await product.settled();
  await product.must("backup", "good.backup");
  const { folder, data } = embeddedLayout(product.data);
  const keptAside = () => fs.readdirSync(folder).filter((name) => name.startsWith("damaged-"));
  return { folder, data, keptAside };
}

async function expectRestored(product: Product): Promise<void> {
  await product.start();
  expect((await product.json("/api/v1/sessions")).items).toHaveLength(1);
  expect(product.output).not.toContain(ADVICE);
}

test("a database that does not open says what to do, and a restore keeps its files aside", async ({ product }) => {
  const { folder, data, keptAside } = await backUp(product);
  await product.stop();
  const damages = [
    () => fs.rmSync(path.join(data, "base"), { recursive: true }),
    () => fs.writeFileSync(path.join(data, "global", "pg_control"), GARBAGE),
    () => fs.writeFileSync(path.join(data, "PG_VERSION"), ""),
  ];
  for (const damage of damages) {
    damage();
    const { code, stderr } = await product.cli("start", "--port", "0");
    expect([code, stderr]).toEqual([1, expect.stringContaining(ADVICE)]);
    expect(stderr).not.toContain("    at ");
  }

  expect((await product.cli("restore", "good.backup")).stderr).toContain(ADVICE);
  fs.writeFileSync(path.join(product.home, "bad.backup"), GARBAGE);
  expect((await product.cli("restore", "bad.backup", "--replace")).stderr).toContain("not a whole Hookscope backup");
  expect(keptAside()).toEqual([]);

  expect(await product.must("restore", "good.backup", "--replace")).toContain("check Settings → People and Tokens");
  expect(fs.readFileSync(path.join(folder, keptAside()[0], "global", "pg_control"))).toEqual(GARBAGE);
  await expectRestored(product);
});

test("a damaged table is reported and kept aside, and a revoked token stays revoked", async ({ product }) => {
  const token = await product.must("token", "create", "--user", "ada@example.com", "--scope", "read");
  const { folder, data, keptAside } = await backUp(product);
  const [{ file }] = await product.withDb(async (db) => {
    await db.query(sql`UPDATE tokens SET revoked_at = now() WHERE scope = 'read'`);
    return db.query<{ file: string }>(sql`SELECT pg_relation_filepath('chunks') AS file`);
  });
  await product.stop();
  fs.writeFileSync(path.join(data, file), GARBAGE);
  expect((await product.start()).output).toContain(ADVICE);
  await expect(product.send(hookLinesOf("plain"))).rejects.toThrow("database_damaged");
  await product.stop();

  await product.must("restore", "good.backup", "--replace");
  expect(fs.readFileSync(path.join(folder, keptAside()[0], file))).toEqual(GARBAGE);
  await expectRestored(product);
  expect((await product.fetch("/api/v1/sessions", { headers: { authorization: `Bearer ${token}` } })).status).toBe(401);
});
