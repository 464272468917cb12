import { existsSync } from "node:fs";
import path from "node:path";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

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
  return process.env.CHROMIUM || [...BROWSERS.map(findProgram), MAC_CHROME].find((file) => file && existsSync(file));
}
