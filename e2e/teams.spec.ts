import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { expect, expectAccessible, test } from "./support";

/** A session of $5 in a repository, an hour ago. */
function sessionIn(repo: string, team?: string) {
  const { hook, log } = sessionRecords(repo.replaceAll("/", "-"));
  const usage = { model: "claude-opus-4-8", request_id: repo, input_tokens: 0, output_tokens: 200_000, team };
  const at = new Date(Date.now() - 3_600_000).toISOString();
  const lines = [hook(0, "UserPromptSubmit", { prompt: "Fix it" }), log(0, "api_request", usage)];
  return lines.map((line) => ({ ...line, at, context: { repo } }));
}

test("an owner sets a team, filters by several values and is told of names that do not fit", async ({
  page,
  product,
}) => {
  await product.send([
    ...sessionIn("github.com/acme/api", "payments"),
    ...sessionIn("github.com/beta/api"),
    ...sessionIn("github.com/acme/billing"),
  ]);
  await product.settled();

  await page.goto("/settings/people");
  await page.getByRole("button", { name: "Manage" }).click();
  await page.getByRole("button", { name: "Set team" }).click();
  await page.getByRole("combobox", { name: "Team" }).fill("Payments");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("cell", { name: "payments", exact: true })).toBeVisible();
  expect(await product.list("/api/v1/cost?groupBy=team")).toMatchObject([{ key: "payments", costUsd: 15 }]);

  await page.goto("/sessions?project=github.com/acme/api");
  await page.getByRole("button", { name: "Change project filter" }).click();
  await page.getByRole("option", { name: /^billing/ }).click();
  await expect(page.getByRole("group", { name: "Filters" })).toContainText("acme/api, billing");
  await expect(page.getByRole("table", { name: "Sessions", exact: true }).locator("tbody tr")).toHaveCount(2);
  await expectAccessible(page);

  await page.goto("/cost/budgets");
  await page.getByRole("button", { name: "Add budget" }).click();
  await page.getByRole("combobox", { name: "For" }).selectOption("project");
  await page.getByRole("spinbutton", { name: "Amount in US dollars" }).fill("50");
  await page.getByRole("combobox", { name: "Project", exact: true }).fill("api");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Give one of: github.com/acme/api, github.com/beta/api.")).toBeVisible();
  await page.getByRole("combobox", { name: "Project", exact: true }).fill("biling");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Budgets" })).toContainText("No project is called biling.");

  const report = await product.must("report", "--team", "Payments", "--project", "billing", "--project", "beta/api");
  expect(report).toMatch(/Total .*\$10\.00/);
});
