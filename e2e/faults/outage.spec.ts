import { AxeBuilder } from "@axe-core/playwright";
import { raw } from "@/lib/server/db";
import { startRelay } from "@/lib/server/testing/relay";
import { createServerDatabase } from "@/lib/server/testing/server-database";
import { findProgram } from "@/scripts/find-program.mjs";
import { test as base, expect, hookLinesOf, type Product, truthOf } from "../support";
import { startPgBouncer } from "../support/services";

const POSTGRES_URL = process.env.HOOKSCOPE_TEST_DATABASE_URL ?? "";
const patiently = { timeout: 60_000 };

const test = base.extend<{ relay: Awaited<ReturnType<typeof startRelay>> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  relay: async ({}, use) => {
    const database = await createServerDatabase(POSTGRES_URL);
    const relay = await startRelay(database.config.connectionString);
    await use(relay);
    await relay.close();
    await database.drop();
  },
  product: async ({ newProduct, relay }, use) => {
    const product = await newProduct({ env: { HOOKSCOPE_DATABASE_URL: relay.url } }).start();
    await use(product);
    await product.stop();
  },
});

test.skip(!POSTGRES_URL, "needs a Postgres server: run under scripts/with-postgres.sh");

const healthOf = async (product: Product) => (await product.fetch("/api/health")).json();

/** The connection goes silent within the projector's transaction, which holds the session's locks. */
async function expectDerivingGoesOn(product: Product, relay: { silenceAfter(text: string): void }) {
  relay.silenceAfter("DELETE FROM leases");
  await product.send(hookLinesOf("plain"));
  await expect.poll(() => healthOf(product), patiently).toMatchObject({ ok: true, pending: 0 });
  expect(product.output).toContain("silent database connection");
  expect((await product.json("/api/v1/sessions")).items).toMatchObject([{ id: truthOf("plain").sessions[0].id }]);
}

test("deriving goes on after a connection has gone silent", ({ product, relay }) =>
  expectDerivingGoesOn(product, relay));

test("and after one of PgBouncer's has", async ({ newProduct, relay }) => {
  test.skip(!findProgram("pgbouncer"), "needs pgbouncer");
  const bouncer = await startPgBouncer(relay.url);
  const product = newProduct({ env: { HOOKSCOPE_DATABASE_URL: bouncer.url } });
  try {
    await expectDerivingGoesOn(await product.start(), relay);
  } finally {
    await product.stop();
    await bouncer.stop();
  }
});

test("health and doctor fail while the database is read-only, and senders are told to retry", async ({ product }) => {
  const setReadOnly = (value: string) =>
    product.withDb((db) =>
      db.transaction(async (tx) => {
        const name = new URL(product.env.HOOKSCOPE_DATABASE_URL).pathname.slice(1);
        await tx.query(raw("SET TRANSACTION READ WRITE"));
        await tx.query(raw(`ALTER DATABASE ${name} SET default_transaction_read_only = ${value}`));
      }),
    );
  await setReadOnly("on");
  await product.withDb((db) =>
    db.query(
      raw(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()`),
    ),
  );
  await expect.poll(() => healthOf(product)).toMatchObject({ ok: false, error: { code: "database_read_only" } });
  expect((await product.cli("doctor")).stdout).toMatch(/fail +Database .*read-only/);
  await expect(product.send(hookLinesOf("plain"))).rejects.toThrow("answered 503");

  await setReadOnly("off");
  await expect(() => product.send(hookLinesOf("plain"))).toPass(patiently);
  await expect.poll(() => healthOf(product), patiently).toMatchObject({ ok: true, pending: 0 });
});

test("pages and panels say that the database is away, and come back by themselves", async ({
  page,
  product,
  relay,
}) => {
  await product.send(hookLinesOf("plain"));
  await product.settled();
  const sessionPath = `/sessions/${truthOf("plain").sessions[0].id}`;
  const link = await product.signInUrl();
  await page.goto(sessionPath);

  relay.refuse();
  await page.getByRole("treeitem").first().click();
  await expect(page.getByText("Could not load this")).toBeVisible();
  const tabs = [];
  for (const address of [sessionPath, "/sign-in", "/sign-in/invitation?code=none", link]) {
    const tab = await page.context().newPage();
    expect((await tab.goto(address, { waitUntil: "load" })).status()).toBe(503);
    await expect(tab.getByRole("main")).toContainText("The database is unavailable");
    tabs.push(tab);
  }
  expect((await new AxeBuilder({ page: tabs[0] }).analyze()).violations).toEqual([]);

  relay.mend();
  await expect(page.getByRole("button", { name: /^Raw records/ })).toBeVisible(patiently);
  await expect(page.getByText("Could not load this")).toBeHidden();
  const titles = [/· Hookscope$/, /^Sign in/, /^Invitation/, /^Overview|^Hookscope$/];
  for (const [index, tab] of tabs.entries()) await expect(tab).toHaveTitle(titles[index], patiently);
});
