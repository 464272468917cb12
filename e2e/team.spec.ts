import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Browser, Page } from "@playwright/test";
import { HOUR_MS } from "@/lib/common/time";
import { formatUsd } from "@/lib/display/format";
import { runScenario } from "./real-client";
import { denyRule } from "./real-client/scenarios/deny-rule";
import { expect, expectAccessible, newPage, stayWithin, test, untilLoaded } from "./support";

const PROMPT = "Clean the build folder and show the private config.";

/** The owner invites a person, who accepts in a browser of their own. */
async function invite(owner: Page, name: string): Promise<Page> {
  await owner.goto("/settings/people");
  await owner.getByRole("button", { name: "Invite" }).click();
  await owner.keyboard.type(`${name.toLowerCase()}@example.com\n`);
  const link = await owner.getByRole("dialog").getByText(/^http/).innerText();
  await owner.getByRole("button", { name: "Done" }).click();

  const page = await newPage(owner.context().browser() as Browser, { baseURL: new URL(link).origin });
  await page.goto(link);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("New password").fill("correct horse battery");
  await page.getByRole("button", { name: "Set password and sign in" }).click();
  await expect(page).toHaveURL("/settings");
  await untilLoaded(page);
  return page;
}

test("an invited member connects Claude Code; the owner sees the spend, and another member cannot see the prompt", async ({
  page: owner,
  product,
  newProduct,
}) => {
  test.slow();
  const ada = await invite(owner, "Ada");
  const bo = await invite(owner, "Bo");
  await expectAccessible(owner);
  await expect(bo.getByRole("link", { name: "Tokens" })).toBeVisible();
  await expect(bo.getByRole("link", { name: "People" })).toHaveCount(0);

  // A second scratch home with no server in it is Ada's laptop.
  const laptop = newProduct();
  await ada.getByRole("button", { name: "Show the command" }).click();
  const command = await ada.getByText("/api/v1/collector/download").innerText();
  await expectAccessible(ada);
  await promisify(execFile)("sh", ["-c", command], { env: { ...laptop.env, TMPDIR: laptop.home } });
  const { sessions } = await runScenario(denyRule, {
    home: laptop.home,
    env: { HOOKSCOPE_MANAGED_DIR: laptop.env.HOOKSCOPE_MANAGED_DIR },
  });
  await laptop.must("flush");
  await product.settled();
  const sessionPath = `/sessions/${sessions[0].id}`;

  await owner.goto("/settings");
  await expect(owner.getByRole("table", { name: "Collectors" })).toContainText("ada@example.com");
  const { items } = await product.json("/api/v1/cost?groupBy=user");
  expect(items).toMatchObject([{ key: "ada@example.com" }]);
  const spend = formatUsd(items[0].costUsd);
  expect(items[0].costUsd).toBeGreaterThan(0);
  await owner.goto("/sessions");
  await expect(owner.getByRole("row", { name: /Ada/ })).toContainText(spend);
  // A visit is logged once in each hour of the clock.
  await stayWithin(HOUR_MS, 45_000);
  await owner.goto(sessionPath);
  await expect(owner.getByText("rm -r build").first()).toBeVisible();

  await bo.goto("/sessions");
  await expect(bo.getByRole("row", { name: /Ada/ })).toContainText(spend);
  await expect(bo.getByRole("main")).not.toContainText(PROMPT);
  await bo.goto(sessionPath);
  await expect(bo.getByRole("main")).toContainText(spend);
  await expect(bo.getByRole("main")).not.toContainText(PROMPT);
  expect((await bo.request.get(`/api/v1${sessionPath}/events`)).status()).toBe(403);

  await ada.goto(sessionPath);
  await ada.getByRole("button", { name: "Share", exact: true }).click();
  await ada.getByRole("dialog").getByRole("button", { name: "Share" }).click();
  await expect(ada.getByRole("button", { name: "Shared" })).toBeVisible();
  await bo.reload();
  await expect(bo.getByText(PROMPT).first()).toBeVisible();
  await expect(bo.getByText("rm -r build").first()).toBeVisible();

  await owner.goto("/settings/audit?action=session.opened");
  await expect(owner.getByRole("row", { name: /Opened session/ })).toHaveText([/bo@example.com/, /owner@localhost/]);

  // Her open page would go to /sign-in by itself, and cut her next `goto` short.
  await ada.goto("about:blank", { waitUntil: "load" });
  await owner.goto("/settings/people");
  await owner.getByRole("row", { name: /ada@/ }).getByRole("button", { name: "Manage" }).click();
  await owner.getByRole("button", { name: "Delete" }).click();
  await owner.getByRole("checkbox").check();
  await owner.getByRole("button", { name: "Delete person" }).click();
  await expect(owner.getByRole("table", { name: "People" })).not.toContainText("ada@");
  await ada.goto(sessionPath);
  await expect(ada).toHaveURL(/sign-in/);
  await Promise.all([ada.context().close(), bo.context().close()]);
});
