import { existsSync } from "node:fs";
import path from "node:path";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
const MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox";

/** @param {(string | undefined)[]} files */
const firstPresent = (files) => files.find((file) => file && existsSync(file));

/**
 * Debian keeps servers in /usr/sbin, which is not on an ordinary user's PATH.
 * @param {string} name
 */
export function findProgram(name) {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), "/usr/sbin"];
  return folders.map((folder) => path.join(folder, name)).find((file) => existsSync(file));
}

/** CHROMIUM, else a system browser. */
export function findChromium() {
  return process.env.CHROMIUM || firstPresent([...BROWSERS.map(findProgram), MAC_CHROME]);
}

/** FIREFOX, else the system's. */
export function findFirefox() {
  return process.env.FIREFOX || firstPresent([...["firefox-esr", "firefox"].map(findProgram), MAC_FIREFOX]);
}

/** WebKitGTK's driver, if there is also a virtual display to run it on. */
export function findWebKitDriver() {
  return findProgram("xvfb-run") && findProgram("xauth") && findProgram("WebKitWebDriver");
}
