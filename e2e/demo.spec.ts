import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { generateDemo } from "@/lib/demo";
import { toUsd } from "@/lib/model/usage";
import { loadDemo } from "@/lib/server/demo";
import { packagePath } from "@/lib/server/package-root";
import { expect, test } from "./support";
import { expectCounts, expectTruth } from "./support/expect-truth";

test("the figures of a generated month equal the totals that the generator kept", async ({ product }) => {
  // The sessions depend on the weekday and the hour as much as on the seed.
  const options = { seed: Number(process.env.HOOKSCOPE_TEST_SEED ?? 20), nowMs: Date.parse("2027-01-01T15:00:00Z") };
  await loadDemo(product, options);
  for (const { id, person, truth } of generateDemo(options)) {
    const check = person.sources.includes("transcript") ? expectTruth : expectCounts;
    await check(product, { id, ...truth, costUsd: toUsd(truth.costNanos) });
  }
  const advice = await product.list("/api/v1/cost/advice?");
  expect(advice.map(({ id }) => id)).toEqual(expect.arrayContaining(["long-instructions", "rereads", "mcp-results"]));
  const { skill, hook } = await product.json("/api/v1/cost/context");
  for (const [costliest] of [skill, hook]) expect(costliest.usd).toBeGreaterThan(0.1);
});

test("hookscope demo shows marked data apart from real data, replays a guard, and leaves nothing behind", async ({
  newProduct,
  playwright,
  launchOptions,
}) => {
  test.slow();
  const real = newProduct({ env: { HOOKSCOPE_DATABASE_URL: "no database is here" } });
  const demo = spawn(process.execPath, [real.bin, "demo", "--port", "0"], {
    env: real.env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const browser = await playwright.chromium.launch(launchOptions);
  let printed = "";
  try {
    for await (const line of createInterface(demo.stdout)) {
      printed += `${line}\n`;
      if (line.includes(" replay ")) break;
    }
    demo.stdout.resume();
    const page = await browser.newPage();
    await page.goto(/Sign in, once: (\S+)/.exec(printed)[1]);
    await expect(page.getByText(/demo data/i).first()).toBeVisible();
    await expect(page.getByText("demo-otter").first()).toBeVisible();
    await expect(page.getByText(/^waiting/i).first()).toBeVisible();

    const guide = readFileSync(packagePath("docs", "write-a-guard.md"), "utf8");
    writeFileSync(join(real.home, "guard.sh"), /```sh\n(if jq .*?)```/s.exec(guide)[1]);
    const replay = `${/^.* replay .*$/m.exec(printed)[0]} sh guard.sh`;
    const { stdout } = await promisify(execFile)("sh", ["-c", replay], real.spawnOptions);
    expect(stdout).toMatch(/Was allowed, now blocked: \d+\s+Bash +docker build --target production/);
  } finally {
    await browser.close();
    if (demo.kill()) await once(demo, "exit");
  }
  expect(demo.exitCode).toBe(0);
  expect(existsSync(/Its data is in (.+), and/.exec(printed)[1])).toBe(false);
  expect(existsSync(real.data)).toBe(false);
});
