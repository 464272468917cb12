import { Script } from "@/lib/server/reads/cost/testing/script";
import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { expect, hookLinesOf, recordedTest, test } from "./support";

const SESSION = `/sessions/${hookLinesOf("plain")[0].payload.session_id}`;

recordedTest("Enter opens the row that the cursor is on in the conversation", async ({ page }) => {
  await page.goto(SESSION);
  await page.getByRole("tab", { name: "Conversation" }).click();
  const conversation = page.getByRole("region", { name: "Conversation" });
  await expect(conversation).toContainText("Claude");
  await page.keyboard.press("j");
  await expect(conversation).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("complementary", { name: /^Prompt/ })).toBeVisible();

  await page.keyboard.press("Escape");
  await expect(page).not.toHaveURL(/span=/);
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/span=(msg|toolu)_/);
});

recordedTest("Back after Why? stays in the session", async ({ page }) => {
  await page.goto("/sessions?range=all");
  await page.goto(SESSION);
  await page.getByRole("button", { name: "Why? Where the money went" }).click();
  const panel = page.getByRole("complementary", { name: "Where the money went" });
  await expect(panel).toBeVisible();
  await expect(page).toHaveURL(/breakdown/);
  await page.goBack();
  await expect(page).toHaveURL(SESSION);
  await expect(panel).toHaveCount(0);
});

recordedTest("after Back to the list, j goes on from the row that was opened", async ({ page }) => {
  await page.goto("/sessions?range=all");
  const links = page.getByRole("table", { name: "Sessions", exact: true }).locator("[data-opener]");
  await expect(links.nth(5)).toBeVisible();
  const timeline = page.getByRole("tree", { name: "Timeline" });
  for (const key of ["j", "j", "j", "Enter"]) await page.keyboard.press(key);
  await expect(timeline).toBeVisible();
  await page.goBack();
  await expect(links.nth(2)).toBeFocused();
  await page.keyboard.press("j");
  await expect(links.nth(3)).toBeFocused();

  await links.nth(5).click();
  await expect(timeline).toBeVisible();
  await page.reload();
  await page.goBack();
  await expect(links.nth(5)).toBeFocused();

  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Tools" }).click();
  await expect(page).toHaveURL(/tools/);
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Sessions" }).click();
  await expect(links.nth(5)).toBeVisible();
  await page.keyboard.press("j");
  await expect(links.first()).toBeFocused();
});

test("the overview's alerts follow its filters", async ({ page, product }) => {
  for (const name of ["ada", "bo"]) {
    const token = await product.must("token", "create", "--user", `${name}@example.com`, "--scope", "ingest");
    const script = new Script(name, Date.now() - 3_600_000, { repo: `example.com/acme/${name}-app`, branch: "main" });
    script.hook(0, "SessionStart", { source: "startup" });
    await product.send(
      script.turn(1, "claude-opus-5", { write: 1e6 }).turn(20, "claude-opus-5", { write: 1e6 }).lines,
      token,
    );
  }
  await expect.poll(async () => (await product.json("/api/v1/alerts")).items, { timeout: 45_000 }).toHaveLength(2);
  const { personId } = await product.json("/api/v1/sessions/ada");
  const alerts = page.getByRole("list", { name: "Alerts" }).getByRole("listitem");
  await page.goto("/");
  await expect(alerts).toHaveCount(2);
  await page.goto(`/?person=${personId}`);
  await expect(alerts).toHaveText([/ada-app/]);
  await page.goto("/?project=example.com/acme/bo-app");
  await expect(alerts).toHaveText([/bo-app/]);
});

test("This week runs from Monday", async ({ page, product }) => {
  const days = { Sunday: "2026-11-15", Monday: "2026-11-16" };
  const sessions = Object.entries(days).map(([name, day]) =>
    hookSession(name, Date.parse(`${day}T12:00`)).prompt(name),
  );
  await product.send(sessions.flatMap((session) => session.end().take()));
  await product.settled();
  await page.clock.setFixedTime(new Date("2026-11-18T12:00"));
  await page.goto("/sessions?range=all");
  const rows = page.getByRole("table", { name: "Sessions", exact: true }).locator("tbody tr");
  await expect(rows).toHaveCount(2);
  await page.getByRole("combobox", { name: "Time range" }).selectOption("This week");
  await expect(rows).toHaveText([/Monday/]);
  await expect(page.getByText(/Nov 16\s–\s22/)).toBeVisible();
});
