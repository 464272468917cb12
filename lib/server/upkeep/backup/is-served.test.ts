import { expect, onTestFinished, test } from "vitest";
import { sql } from "@/lib/server/db";
import { connect } from "@/lib/server/db/connect";
import { createServerDatabase } from "@/lib/server/testing/server-database";
import { isServed } from "./is-served";

const serverUrl = process.env.HOOKSCOPE_TEST_DATABASE_URL;

test.runIf(serverUrl)("a process at work counts as a server, and a connection left idle does not", async () => {
  const { config, drop } = await createServerDatabase(serverUrl);
  const [mine, other] = [connect(config), connect(config)];
  onTestFinished(() => Promise.all([mine.close(), other.close()]).then(drop));

  expect(await isServed(mine, 0)).toBe(false);
  expect(await other.transaction(() => isServed(mine, 0))).toBe(true);
  await other.query(sql`SELECT 1`);
  expect(await isServed(mine, 0)).toBe(false);
});
