import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { cache, root, runNode, toolEnv } from "./run.mjs";

const SOURCE_FOLDERS = ["app", "cli", "collector", "components", "lib", "prisma", "scripts"];
const IS_ROOT_SOURCE = /\.(json|ts|mjs)$/;
const IS_NOT_BUILT = /\.test\.tsx?$|\.d\.ts$|[\\/](generated|testing)[\\/]/;

/**
 * Leaves stdout to the command that was asked for, such as `npm pack`.
 * @type {import("node:child_process").StdioOptions}
 */
const ONLY_STDERR = ["ignore", 2, 2];

export const BUILD_STAMP = path.join(root, "dist", ".sources");

/** @param {string} file */
const readIfThere = (file) => (existsSync(file) ? readFileSync(file, "utf8") : null);

/** Changes whenever a file that goes into the build does. */
export function sourcesDigest() {
  /** @param {string} folder */
  const inFolder = (folder) =>
    readdirSync(path.join(root, folder), { recursive: true, encoding: "utf8" }).map((name) => path.join(folder, name));
  const files = [...readdirSync(root).filter((name) => IS_ROOT_SOURCE.test(name)), ...SOURCE_FOLDERS.flatMap(inFolder)];
  const hash = createHash("sha256");
  for (const name of files.filter((file) => !IS_NOT_BUILT.test(file)).sort()) {
    const file = path.join(root, name);
    if (statSync(file).isFile()) hash.update(`${name}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/** npm lists what it has installed in node_modules/.package-lock.json. */
function isInstalled() {
  /** @param {string} file */
  const packagesOf = (file) => JSON.parse(readIfThere(path.join(root, file)) ?? "{}").packages ?? {};
  const installed = packagesOf("node_modules/.package-lock.json");
  return Object.entries(packagesOf("package-lock.json")).every(
    ([place, { version, optional, devOptional }]) =>
      !place || optional || devOptional || installed[place]?.version === version,
  );
}

export function ensureInstalled() {
  if (isInstalled()) return;
  console.error("Installing dependencies…");
  // Spelled out, because an enclosing `npm install --global` or `npm pack --dry-run` hands its own settings down.
  const here = "--global=false --location=project --dry-run=false --prefix . --include=dev --include=optional";
  const command = `npm ci ${here} --ignore-scripts --no-audit --no-fund --loglevel=error`;
  const { status } = spawnSync(command, { shell: true, cwd: root, env: toolEnv, stdio: ONLY_STDERR });
  if (status !== 0) process.exit(status ?? 1);
}

export function ensureBuilt() {
  ensureInstalled();
  if (readIfThere(BUILD_STAMP) === sourcesDigest()) return;
  console.error("Building Hookscope…");
  runNode("scripts/build.mjs", [], {}, ONLY_STDERR);
}

/**
 * Runs a TypeScript program that drives the built product, with this process's arguments.
 * @param {string} entry
 * @param {string} name
 * @param {() => void} prepare
 */
export async function runProgram(entry, name, prepare = ensureBuilt) {
  prepare();
  const { build } = await import("esbuild");
  const outfile = path.join(cache, `${name}.mjs`);
  await build({ entryPoints: [entry], outfile, bundle: true, platform: "node", format: "esm", packages: "external" });
  runNode(outfile, process.argv.slice(2));
}
