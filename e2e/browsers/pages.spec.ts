import { readdirSync } from "node:fs";
import { blockHref, sessionHref } from "@/lib/display/links";
import { packagePath } from "@/lib/server/package-root";
import { findFirefox, findWebKitDriver } from "@/scripts/find-program.mjs";
import { expect, loadRecordings, Product, test } from "../support";
import { isLoaded } from "../support/pages";
import { openFirefox, openWebKit, type Tab } from "./tab";

const BROWSERS = [
  { name: "Firefox", program: findFirefox(), open: openFirefox, needs: "Firefox, or name its program in FIREFOX" },
  { name: "WebKit", program: findWebKitDriver(), open: openWebKit, needs: "webkit2gtk-driver, xvfb and xauth" },
];

/** A new page is found by itself. One with a parameter needs an example in `examples`. */
const ROUTES = readdirSync(packagePath("app"), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("page.tsx"))
  .map((file) => `/${file.replace(/\([^/]*\)\//g, "").replace(/\/?page\.tsx$/, "")}`);

let product: Product;
let examples: Record<string, string>;

test.beforeAll(async () => {
  product = await new Product().start();
  await loadRecordings(product, ["deny-rule", "switch-warm"]);
  const [block] = await product.list("/api/v1/blocks?range=all");
  examples = {
    "/sessions/[id]": sessionHref(block.sessionId),
    "/blocks/[session]/[id]": blockHref(block.sessionId, block.id),
  };
});
test.afterAll(() => product.dispose());

/** Runs in the page. */
function faultsOfPage() {
  const failures = [...document.querySelectorAll("main [role=alert]")].map((alert) => alert.textContent);
  const text = document.querySelector("main").textContent;
  const broken = text.match(/could not be shown|no such page|Invalid Date|\bNaN\b|\[object \w+\]/g) ?? [];
  const { scrollWidth, clientWidth } = document.documentElement;
  return [...failures, ...broken, ...(scrollWidth > clientWidth ? ["wider than the window"] : [])];
}

const eventually = (tab: Tab, script, message?: string) =>
  expect.poll(() => tab.evaluate(script), { message, intervals: [50] });

async function visit(tab: Tab, path: string) {
  await tab.goto(product.url + path);
  await eventually(tab, isLoaded, path).toBe(true);
}

async function steerTimeline(tab: Tab) {
  await visit(tab, examples["/sessions/[id]"]);
  for (const key of ["j", "j", "Enter"]) await tab.press(key);
  await eventually(tab, () => location.search).toContain("span=");
  await tab.press("Escape");
  await eventually(tab, () => location.search).not.toContain("span=");

  const overview = '[role=img][aria-label$="were active"]';
  const box = await tab.evaluate((at) => document.querySelector(at).getBoundingClientRect().toJSON(), overview);
  await tab.drag(box.x + box.width * 0.3, box.y + 5, box.x + box.width * 0.6);
  await eventually(tab, () => location.search).toMatch(/zoom=\d+-\d+/);
}

for (const { name, program, open, needs } of BROWSERS) {
  test(`${name} shows every page without an error, and the timeline answers keys and a drag`, async () => {
    if (!program && !process.env.HOOKSCOPE_TEST_ALL_BROWSERS) {
      console.log(`Skipped ${name}: install ${needs}.`);
      test.skip();
    }
    expect(program, `Install ${needs}.`).toBeTruthy();
    const tab = await open(program, product.env);
    try {
      await tab.goto(await product.signInUrl());
      for (const route of ROUTES) {
        await visit(tab, examples[route] ?? `${route}?range=all`);
        expect.soft([...(await tab.evaluate(faultsOfPage)), ...(await tab.takeErrors())], route).toEqual([]);
      }
      await steerTimeline(tab);
      expect(await tab.takeErrors()).toEqual([]);

      // Proves that this driver would have reported one.
      await tab.evaluate(() => console.error("planted"));
      await expect.poll(tab.takeErrors).toEqual([expect.stringContaining("planted")]);
    } finally {
      await tab.close();
    }
  });
}
