import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { CLIENT_VERSION } from "./real-client/install";
import { record } from "./real-client/record";
import { hookDeny } from "./real-client/scenarios/hook-deny";
import { expect, expectAccessible, test } from "./support";

test("a hook's author watches the real client's events, tries a matcher and looks up the fields", async ({
  page,
  product,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/events");
  await expect(page.getByText("No hook events yet")).toBeVisible();
  await product.must("install");
  await record(product, hookDeny);
  const rows = page.getByRole("table", { name: "Events" }).locator("tbody tr");
  await expect(rows.filter({ hasText: "Both were blocked." })).toContainText("Stop");

  await page.getByRole("button", { name: "PreToolUse", exact: true }).first().click();
  await page.getByLabel("matcher").fill("bash");
  await expect(page.getByText("Write Bash.")).toBeVisible();
  await page.getByLabel("matcher").fill("Bash");
  await page.getByLabel("if", { exact: true }).fill("Bash(sh deploy.sh*)");
  await expect(page.getByText(/^Fires on 1 of the \d events/)).toBeVisible();
  await page.getByLabel("Only where it fires").check();
  await expect(rows).toHaveCount(1);
  await rows.getByRole("button", { name: "sh deploy.sh" }).click();
  await expect(page).toHaveURL(/event=PreToolUse&matcher=Bash&if=.*&onlyFiring=true.*&open=/);
  await page.reload();
  await expect(rows).toHaveCount(1);

  const panel = page.getByRole("complementary", { name: "PreToolUse · Bash" });
  await expect(panel.getByRole("listitem").first()).toContainText(/no-deploy\.sh.*Blocked/);
  await panel.getByRole("button", { name: "Copy as JSON" }).click();
  const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect((await product.list("/api/v1/events?tool=Bash")).map(({ payload }) => payload)).toContainEqual(copied);
  await expectAccessible(page);
  await panel.getByRole("button", { name: /^tool_input/ }).click();
  await expect(panel.getByText("command:")).toBeHidden();
  await panel.getByRole("link", { name: "Show on the timeline" }).click();
  await expect(page).toHaveURL(new RegExp(`/sessions/${copied.session_id}\\?span=${copied.tool_use_id}`));

  await page.goto("/events/fields?event=PreToolUse&tool=Bash");
  await expect(page.getByRole("row", { name: /^\.tool_input\.command/ })).toContainText(`Always${CLIENT_VERSION}`);
  await expectAccessible(page);
});

test("the list holds still while paused, and pages and seeks through a burst", async ({ page, product }) => {
  const session = hookSession("burst", Date.now() - 60_000).event("Teleport", { planet: "<b>Mars</b>" }, 1);
  await product.send(session.take());
  await page.goto("/events");
  const rows = page.getByRole("table", { name: "Events" }).locator("tbody tr");
  await expect(rows).toHaveText([/Teleport.*planet: <b>Mars<\/b>/]);

  await page.getByRole("button", { name: "Pause", exact: true }).click();
  for (let count = 0; count < 5100; count++) session.event("Tick", { count }, 1);
  await product.send(session.take());
  await expect(page.getByRole("button", { name: "100+ new" })).toBeVisible();
  await expect(rows).toHaveCount(1);
  await page.keyboard.press("p");
  await expect(rows.first()).toContainText("count: 5099");
  await page.getByRole("button", { name: "Load more" }).click();
  await expect(rows.nth(199)).toContainText("count: 4900");

  await page.getByLabel("Text in the payload").fill("MARS");
  await expect(rows).toHaveText([/Teleport/]);
  await product.send(session.event("Teleport", { planet: "Mars again" }, 1).take());
  await expect(rows).toHaveText([/Mars again/, /<b>Mars/]);
});
