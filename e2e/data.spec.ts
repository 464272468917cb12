import { expect, expectAccessible, test } from "./support";

const prompt = (sessionId: string, daysAgo: number) => ({
  id: "prompt",
  at: new Date(Date.now() - daysAgo * 86_400_000).toISOString(),
  payload: { session_id: sessionId, hook_event_name: "UserPromptSubmit", prompt: `Words of ${sessionId}` },
});

test("an owner sets retention, after seeing what it will delete", async ({ page, product }) => {
  await product.send([prompt("ancient", 400), prompt("old", 40), prompt("recent", 1)]);
  await product.settled();
  await page.goto("/settings/data");
  await expect(page.getByRole("region", { name: "Storage" })).toContainText("Embedded Postgres");
  await expectAccessible(page);

  await page.getByLabel("Days to keep content").fill("30");
  await page.getByLabel("Days to keep figures").fill("20");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Content cannot be kept longer than figures")).toBeVisible();
  await page.getByLabel("Days to keep figures").fill("365");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("removes content from 1 session and deletes 1 session");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save and delete" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();

  const titles = async () => (await product.json("/api/v1/sessions")).items.map(({ id, title }) => [id, title]);
  await expect.poll(titles).toEqual([
    ["recent", "Words of recent"],
    ["old", null],
  ]);
});

test("pages say that content has expired, not that none was recorded", async ({ page, product }) => {
  const asked = prompt("old", 40);
  const call = { tool_name: "Bash", tool_use_id: "push", tool_input: { command: "git push" }, reason: "Not on main" };
  const denied = {
    ...asked,
    id: "denied",
    payload: { session_id: "old", hook_event_name: "PermissionDenied", ...call },
  };
  await product.send([asked, denied]);
  await product.settled();
  await page.goto("/settings/data");
  await page.getByLabel("Days to keep content").fill("30");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Save and delete" }).click();
  await expect.poll(async () => (await product.json("/api/v1/blocks")).items).toMatchObject([{ reason: null }]);

  await page.goto("/sessions?range=all");
  await expect(page.getByText("Title expired")).toBeVisible();
  const notice = page.getByText("What happened then is still counted");
  for (const path of ["/blocks", "/hooks"]) {
    await page.goto(`${path}?range=all`);
    await expect(notice).toBeVisible();
    await page.goto(`${path}?range=7d`);
    await expect(notice).toBeHidden();
  }
  await page.goto("/blocks/old/push");
  await expect(page.getByText("The reason has expired.")).toBeVisible();
  await expectAccessible(page);
});
