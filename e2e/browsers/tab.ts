import { spawn } from "node:child_process";
import { once } from "node:events";
import { launch } from "puppeteer-core";
import { Builder, Key, Origin } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const WINDOW = { width: 1440, height: 900 };
const START_MS = 90_000;

/** What both drivers can do. Playwright drives only its own builds of these browsers. */
export interface Tab {
  /** The page's script errors and refused resources, since the last call. */
  takeErrors(): Promise<string[]>;
  goto(url: string): Promise<unknown>;
  evaluate<T>(script: (argument: string) => T, argument?: string): Promise<T>;
  press(key: string): Promise<void>;
  drag(x: number, y: number, toX: number): Promise<void>;
  close(): Promise<void>;
}

export async function openFirefox(executablePath: string, env): Promise<Tab> {
  const browser = await launch({ browser: "firefox", executablePath, env, defaultViewport: WINDOW, timeout: START_MS });
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return {
    takeErrors: async () => errors.splice(0),
    goto: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    press: (key) => page.keyboard.press(key),
    async drag(x, y, toX) {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(toX, y);
      await page.mouse.up();
    },
    close: () => browser.close(),
  };
}

/** Runs in the page. WebKit's driver has no log, so it misses what goes wrong before the page has loaded. */
function collectErrors() {
  const errors = [];
  Object.assign(window, { errors });
  console.error = (...parts) => errors.push(parts.join(" "));
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  addEventListener("securitypolicyviolation", ({ blockedURI }) => errors.push(`Refused ${blockedURI}`));
}

/** WebKitGTK has no headless mode, so it gets a display. */
export async function openWebKit(driverPath: string, env): Promise<Tab> {
  const port = await findFreePort();
  const options = { env: { ...env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" }, detached: true, stdio: "ignore" };
  const display = ["-a", "-s", "-screen 0 1600x1200x24"];
  const server = spawn("xvfb-run", [...display, driverPath, `--port=${port}`], options);
  async function stop() {
    if (server.exitCode === null && process.kill(-server.pid)) await once(server, "exit");
  }
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, START_MS);
    const capabilities = { browserName: "MiniBrowser", "webkitgtk:browserOptions": { args: ["--automation"] } };
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(url)
      .withCapabilities(capabilities)
      .build();
    const at = (x, y) => ({ x: Math.round(x), y: Math.round(y), origin: Origin.VIEWPORT });
    await driver.manage().window().setRect(WINDOW);
    return {
      takeErrors: () => driver.executeScript("return errors.splice(0)"),
      goto: (url) => driver.get(url).then(() => driver.executeScript(collectErrors)),
      evaluate: (script, argument) => driver.executeScript(script, argument),
      press: (key) =>
        driver
          .actions()
          .sendKeys(Key[key.length > 1 && key.toUpperCase()] ?? key)
          .perform(),
      drag: (x, y, toX) => driver.actions().move(at(x, y)).press().move(at(toX, y)).release().perform(),
      close: () => driver.quit().finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
