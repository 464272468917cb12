import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/find-program.mjs";

export default defineConfig({
  testDir: "e2e",
  projects: [
    { name: "product", testMatch: "**/*.{spec,test}.ts", testIgnore: ["package.spec.ts", "browsers/**"] },
    // Firefox and WebKit, which these tests start themselves.
    { name: "browsers", testMatch: "browsers/*.spec.ts" },
    // Apart, because it installs from the registry and builds again.
    { name: "package", testMatch: "package.spec.ts" },
    // No test: it writes the stored data of a new version.
    { name: "new-fixture", testMatch: "stored-data/make.ts" },
  ],
  globalSetup: "./e2e/support/global-setup.ts",
  // Each worker runs a server, a database and a browser.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    launchOptions: { executablePath: findChromium() },
    viewport: { width: 1440, height: 900 },
    locale: "en-US",
    timezoneId: "UTC",
    screenshot: "only-on-failure",
  },
});
