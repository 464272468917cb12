import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { launch } from "puppeteer-core";
import { Builder, Key, Origin } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const WINDOW = { width: 1440, height: 900 };
const START_MS = 90_000;

/** What both drivers can do. Playwright drives only its own builds of these browsers. */
export interface Tab {
  /** Script errors and refused resources, so far. */
  errors: string[];
  goto(url: string): Promise<unknown>;
  evaluate<T>(script: (argument: string) => T, argument?: string): Promise<T>;
  press(key: string): Promise<void>;
  /** Drags with the mouse, or clicks if `toX` is left out. */
  pointAt(x: number, y: number, toX?: number): Promise<void>;
  resize(size: typeof WINDOW): Promise<unknown>;
  screenshot(): Promise<Buffer>;
  close(): Promise<void>;
}

export async function openFirefox(executablePath: string, env): Promise<Tab> {
  const browser = await launch({ browser: "firefox", executablePath, env, defaultViewport: WINDOW, timeout: START_MS });
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return {
    errors,
    goto: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    press: (key) => page.keyboard.press(key),
    async pointAt(x, y, toX = x) {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(toX, y);
      await page.mouse.up();
    },
    resize: (size) => page.setViewport(size),
    screenshot: async () => Buffer.from(await page.screenshot()),
    close: () => browser.close(),
  };
}

/** WebKitGTK has no headless mode, and its driver no log, so it gets a display and prints its console. */
export async function openWebKit(driverPath: string, env): Promise<Tab> {
  const port = await findFreePort();
  const options = { env: { ...env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" }, detached: true };
  const display = ["-a", "-s", "-screen 0 1600x1200x24"];
  const server = spawn("xvfb-run", [...display, "stdbuf", "-oL", driverPath, `--port=${port}`], options);
  const errors = [];
  server.stderr.resume();
  createInterface(server.stdout).on("line", (line) => /CONSOLE .*ERROR/.test(line) && errors.push(line));
  async function stop() {
    if (server.exitCode === null && process.kill(-server.pid)) await once(server, "exit");
  }
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, START_MS);
    const args = ["--automation", "--enable-write-console-messages-to-stdout=true"];
    const capabilities = { browserName: "MiniBrowser", "webkitgtk:browserOptions": { args } };
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(url)
      .withCapabilities(capabilities)
      .build();
    const resize = (size) => driver.manage().window().setRect(size);
    const at = (x, y) => ({ x: Math.round(x), y: Math.round(y), origin: Origin.VIEWPORT });
    await resize(WINDOW);
    return {
      errors,
      goto: (url) => driver.get(url),
      evaluate: (script, argument) => driver.executeScript(script, argument),
      press: (key) =>
        driver
          .actions()
          .sendKeys(Key[key.length > 1 && key.toUpperCase()] ?? key)
          .perform(),
      pointAt: (x, y, toX = x) => driver.actions().move(at(x, y)).press().move(at(toX, y)).release().perform(),
      resize,
      screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
      close: () => driver.quit().finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
