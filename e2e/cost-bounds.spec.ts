import { Script } from "@/lib/server/reads/cost/testing/script";
import { expect, expectAccessible, test } from "./support";

const OPUS = "claude-opus-5";
const script = (id: string, repo: string) => new Script(id, Date.now() - 600_000, { repo, branch: "main" });

test("a total that is a bound says why, and leads to the requests", async ({ page, product }) => {
  const advised = { model: OPUS, input_tokens: 200_000, output_tokens: 0, cost_usd: 1.35 };
  await product.send([
    ...script("advised", "example.com/acme/shop").request(0, advised).lines,
    ...script("plain", "example.com/acme/docs").turn(0, OPUS, { output: 80_000 }).lines,
  ]);
  await product.settled();

  await page.goto("/cost");
  await expect(page.getByRole("link", { name: /≥ \$3\.00/ })).toBeVisible();
  await expect(page.getByText("1 request cost $0.35 more than the tokens that telemetry lists")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Show the requests" }).click();
  await expect(page.getByRole("row").filter({ hasText: "$" })).toHaveText([/≥ \$1\.00/]);

  await page.goto("/sessions");
  await expect(page.getByRole("cell", { name: /≥/ })).toHaveText(["≥ $1.00"]);

  await page.goto("/sessions/advised");
  await expect(page.locator("dd", { hasText: "≥ $1.00" })).toBeVisible();
  await page.getByRole("button", { name: "Where the money went" }).click();
  await expect(page.getByRole("complementary", { name: "Where the money went" })).toContainText("cost $0.35 more");
});

test("one repository's main leads to its own requests", async ({ page, product }) => {
  await product.send([
    ...script("shop", "example.com/acme/shop").turn(0, OPUS, { output: 40_000 }).lines,
    ...script("docs", "example.com/acme/docs").turn(0, OPUS, { output: 80_000 }).lines,
  ]);
  await product.settled();

  const csv = await (await product.fetch("/api/v1/cost?groupBy=branch&format=csv")).text();
  expect(csv).toMatch(/\nmain,,2,.*acme\/docs,.*\r?\nmain,,1,.*acme\/shop/);

  await page.goto("/cost/breakdown");
  await page.getByRole("link", { name: "shop · main" }).click();
  await expect(page.getByRole("row").filter({ hasText: "$" })).toHaveText([/\$1\.00/]);
});
