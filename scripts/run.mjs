// These scripts run before `npm ci` has, so this file and its importers use only Node's own modules.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
export const cache = path.join(root, "node_modules", ".cache", "hookscope");

/** Keeps the build tools from calling home. */
export const toolEnv = {
  ...process.env,
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  PRISMA_HIDE_UPDATE_MESSAGE: "1",
  // Prisma downloads an engine that `generate` never runs, unless this names some executable.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
};

const shell = process.ppid;

const TOOLS = {
  biome: "@biomejs/biome/bin/biome",
  next: "next/dist/bin/next",
  playwright: "@playwright/test/cli.js",
  prisma: "prisma/build/index.js",
  tsc: "typescript/bin/tsc",
  vitest: "vitest/vitest.mjs",
};

/** @param {keyof typeof TOOLS} name */
const scriptOf = (name) => path.join(root, "node_modules", TOOLS[name]);

/**
 * Runs a Node script in the checkout, and ends this process if it fails.
 * @param {string} script
 * @param {string[]} args
 * @param {Record<string, string>} env
 * @param {import("node:child_process").StdioOptions} stdio
 */
export function runNode(script, args = [], env = {}, stdio = "inherit") {
  const options = { cwd: root, env: { ...toolEnv, ...env }, stdio };
  const { status, error } = spawnSync(process.execPath, [script, ...args], options);
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {keyof typeof TOOLS} name
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function runTool(name, args, env) {
  runNode(scriptOf(name), args, env);
}

/**
 * Starts a tool in the background. The result waits for it, prints its output, and fails if it did.
 * @param {keyof typeof TOOLS} name
 * @param {string[]} args
 * @param {Record<string, string>} env
 */
export function startTool(name, args, env) {
  mkdirSync(cache, { recursive: true });
  const log = path.join(cache, `${name}.log`);
  const output = openSync(log, "w");
  const child = spawn(process.execPath, [scriptOf(name), ...args], {
    cwd: root,
    env: { ...toolEnv, ...env },
    stdio: ["ignore", output, output],
  });
  const exited = once(child, "exit");
  process.once("exit", () => child.kill());
  return async () => {
    const [status] = await exited;
    await new Promise((resolve) => process.stdout.write(readFileSync(log), resolve));
    if (status !== 0) process.exit(status ?? 1);
  };
}

/** @param {Record<string, () => unknown>} steps by their titles */
export async function runSteps(steps) {
  const titles = Object.keys(steps);
  for (const [index, title] of titles.entries()) {
    console.log(`\n[${index + 1}/${titles.length}] ${title}`);
    await steps[title]?.();
  }
}

/**
 * Runs the built CLI in this process, so that signals reach it. It finds the collector beside `argv[1]`.
 * @param {string[]} args
 */
export async function becomeCli(args) {
  const cli = path.join(root, "dist", "hookscope.js");
  process.argv = [process.execPath, cli, ...args];
  // npm signals only the shell that it runs a script in, which then dies without passing the signal on.
  const watch = setInterval(() => {
    if (process.ppid === shell) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 500).unref();
  await import(pathToFileURL(cli).href);
}
