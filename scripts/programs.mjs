import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium, findProgram } from "./find-program.mjs";
import { runTool } from "./run.mjs";

/** @param {string[]} packages */
function installFromDebian(packages) {
  console.error(`Installing ${packages.join(" and ")}…`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  spawnSync("apt-get", ["update", "-q"], { env, stdio: "inherit" });
  spawnSync("apt-get", ["install", "-qy", "--no-install-recommends", ...packages], { env, stdio: "inherit" });
}

/** The browser tests need Chromium, those of the terminal client tmux, and all that start processes `ps`. */
export function ensurePrograms() {
  const found = { chromium: findChromium(), tmux: findProgram("tmux"), procps: findProgram("ps") };
  const missing = Object.entries(found).flatMap(([name, program]) => (program ? [] : [name]));
  if (missing.length > 0 && process.getuid?.() === 0 && existsSync("/etc/debian_version")) installFromDebian(missing);
  if (!findChromium()) runTool("playwright", ["install", "chromium"]);
}
