import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { chromium, type Page } from "@playwright/test";
import { findChromium } from "@/scripts/find-program.mjs";
import { newPage, untilLoaded } from "./support/pages";

const VIEWPORT = { width: 1280, height: 800 };

const rowsOf = (page: Page, table: string) => page.getByRole("table", { name: table, exact: true }).locator("tbody tr");

/** How to get to each picture, by its name in docs/pictures. */
const PICTURES: Record<string, (page: Page) => Promise<unknown>> = {
  overview: (page) => page.goto("/"),
  async session(page) {
    const { items } = await (await page.request.get("/api/v1/sessions?sort=cost&limit=1")).json();
    await page.goto(`/sessions/${items[0].id}`);
  },
  async context(page) {
    await page.getByText("Context", { exact: true }).last().click();
    await page.setViewportSize({ ...VIEWPORT, height: 1100 });
    await page.getByText("Costliest overall").click();
    await page.locator(".recharts-bar-rectangle").first().waitFor();
  },
  async block(page) {
    await page.goto("/blocks?aftermath=workaround");
    await rowsOf(page, "Blocks").getByRole("button").first().click();
    await page.getByText("What came next").waitFor();
    await page.getByRole("heading", { name: "Blocks", exact: true }).scrollIntoViewIfNeeded();
  },
  async events(page) {
    await page.goto("/events?event=PreToolUse&tool=Bash&matcher=Bash");
    await rowsOf(page, "Events").getByText("Fires").first().click();
    await page.getByText("Copy as JSON").waitFor();
  },
  async coverage(page) {
    await page.goto("/hooks/coverage");
    await rowsOf(page, "Coverage").getByRole("button").first().click();
    await page.getByRole("list", { name: "People" }).waitFor();
  },
  cost: (page) => page.goto("/cost?range=last-month"),
  async people(page) {
    await page.setViewportSize({ ...VIEWPORT, height: 480 });
    await page.goto("/settings/people");
  },
};

async function signInLink(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const link = /Sign in, once: (\S+)/.exec(line)?.[1];
    if (link) return link;
  }
  throw new Error("The demo ended before it printed a sign-in link.");
}

const demo = spawn(process.execPath, ["dist/hookscope.js", "demo", "--port", "0", "--no-open"], {
  stdio: ["ignore", "pipe", "inherit"],
});
try {
  const link = await signInLink(demo.stdout);
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await newPage(browser, { baseURL: new URL(link).origin, locale: "en-US", timezoneId: "UTC" });
  await page.goto(link);
  await page.getByRole("heading", { name: "Overview" }).waitFor();
  for (const [name, open] of Object.entries(PICTURES)) {
    await page.setViewportSize(VIEWPORT);
    await open(page);
    await page.mouse.move(0, 0);
    await untilLoaded(page);
    await page.screenshot({ path: `docs/pictures/${name}.png`, animations: "disabled" });
    console.log(`docs/pictures/${name}.png`);
  }
  await browser.close();
} finally {
  demo.kill();
}
