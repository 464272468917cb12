import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { expect, expectAccessible, test } from "./support";

/** A hidden tab whose own timers never fire, with notifications that the test can see and click. */
function inBackground() {
  window.shown = [];
  window.Notification = class extends EventTarget {
    static permission = "granted";
    static requestPermission = async () => "granted";
    constructor(title, options) {
      super();
      window.shown.push(Object.assign(this, { title, ...options }));
    }
    close() {
      this.isClosed = true;
    }
  };
  const timers = { setTimeout, setInterval };
  window.hide = (isHidden) => {
    Object.defineProperty(document, "visibilityState", { value: isHidden ? "hidden" : "visible", configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    Object.assign(window, isHidden ? { setTimeout: () => 0, setInterval: () => 0 } : timers);
  };
}

test("a waiting session shows in its row and in hidden tabs, and notifies once", async ({ page, context, product }) => {
  await context.addInitScript(inBackground);
  await product.send(hookSession("earlier").prompt("Tidy up").ask("rm -r <build>").take());
  await page.goto("/");
  await expect(page.getByRole("table", { name: "Active now" })).toContainText(/Bash: rm -r <build>\s*asked /);
  await expect(page).toHaveTitle(/^\(1\) \w/);
  await expectAccessible(page);
  const bell = page.getByRole("button", { name: "Notify me" });
  await expect(bell).toHaveAttribute("aria-pressed", "false");
  await bell.click();
  await expect(bell).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("link", { name: "Sessions", exact: true }).click();
  await expect(page).toHaveTitle("(1) Sessions · Hookscope");

  const other = await context.newPage();
  await other.goto("/cost");
  await expect(other).toHaveTitle(/^\(1\) /);
  const tabs = [page, other];
  for (const tab of tabs) await tab.evaluate(() => window.hide(true));
  const session = hookSession("now").prompt("Ship it").ask("npm publish");
  await product.send(session.take());
  for (const tab of tabs) await expect.poll(() => tab.title()).toMatch(/^\(2\) \w/);
  const icon = () => page.evaluate(() => document.querySelector("link[rel=icon]").href);
  expect(decodeURIComponent(await icon())).toContain(">2</text>");
  const shown = () => Promise.all(tabs.map((tab) => tab.evaluate(() => window.shown.map(({ body }) => body))));
  await expect.poll(async () => (await shown()).flat()).toEqual(["Bash: npm publish\nshop · Ship it"]);

  const notifier = tabs[(await shown()).findIndex((bodies) => bodies.length > 0)];
  for (const tab of tabs) await tab.evaluate(() => window.hide(false));
  await notifier.evaluate(() => window.shown[0].dispatchEvent(new Event("click")));
  await expect(notifier).toHaveURL(/\/sessions\/now\?span=/);
  await expect(notifier).toHaveTitle("(2) Ship it · Hookscope");

  await product.send([
    ...session.end().take(),
    ...hookSession("earlier", Date.now())
      .end()
      .take()
      .map((line) => ({ ...line, id: "end" })),
  ]);
  await expect(notifier).toHaveTitle("Ship it · Hookscope");
  await expect.poll(icon).toContain("/icon.svg");
  expect((await shown()).flat()).toHaveLength(1);

  await notifier.getByRole("link", { name: "Sessions", exact: true }).first().click();
  await expect(notifier).toHaveTitle("Sessions · Hookscope");
  await notifier.getByRole("link", { name: "Tidy up" }).click();
  await expect(notifier).toHaveTitle("Tidy up · Hookscope");
  await expect(notifier.locator("head > title")).toHaveCount(1);
});
