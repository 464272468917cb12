import path from "node:path";
import { readText } from "@/collector/files";
import { createServerDatabase } from "@/lib/server/testing/server-database";
import { expect, hookLinesOf, type Product, runInstalledHooks, test } from "./support";

const POSTGRES_URL = process.env.HOOKSCOPE_TEST_DATABASE_URL;

test("of several servers on one home, `open` and `flush` find one that runs", async ({ newProduct }) => {
  test.skip(!POSTGRES_URL, "needs a Postgres server: run under scripts/with-postgres.sh");
  const { config, drop } = await createServerDatabase(POSTGRES_URL);
  const env = { HOOKSCOPE_DATABASE_URL: config.connectionString };
  const first = await newProduct({ env }).start();
  const second = newProduct({ env: { ...env, HOOKSCOPE_HOME: first.data } });
  Object.assign(second, { data: first.data });
  await first.must("install");

  const events = hookLinesOf("plain");
  async function expectFound(server: Product) {
    await expect.poll(() => readText(path.join(first.data, "url"))).toBe(server.url);
    expect(await first.must("open")).toContain(server.url);
    runInstalledHooks(first, events.splice(0, 2));
    await first.must("flush");
  }

  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    await (await second.start()).stop(signal);
    await expectFound(first);
  }
  await second.start();
  await first.stop();
  await expectFound(second);
  await first.start();
  await second.stop("SIGKILL");
  await expectFound(first);

  expect(await first.must("stop")).toContain("has stopped");
  const bareShell = newProduct({ env: { HOOKSCOPE_HOME: first.data } });
  expect(await bareShell.must("sql", "SELECT current_database()")).toContain("hookscope_test_");
  await drop();
});
