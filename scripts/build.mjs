// npm run build [-- cli]: everything into dist/, or only what is not the web app.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { bundleAll } from "./bundle.mjs";
import { BUILD_STAMP, sourcesDigest } from "./checkout.mjs";
import { root, runTool } from "./run.mjs";

/** The checkout's .env files, which may hold secrets, and what never runs: Next's server, tests, types and webpack. */
const IS_STRAY = /^\.env|^server\.js$|node_modules\/.*(\/tests?|\.ts)$|webpack\/bundle5\.js$/;

/** What Next does not trace. A custom server reads the configuration, and checks that the last two are there. */
const UNTRACED = [
  ".next/static",
  "next.config.mjs",
  "node_modules/next/dist/compiled/webpack",
  "node_modules/next/dist/compiled/@babel/runtime/package.json",
];

function buildWeb() {
  runTool("next", ["build"], { NODE_ENV: "production" });
  const web = path.join(root, "dist", "web");
  rmSync(web, { recursive: true, force: true });
  /** @type {(base: string, entry: string) => void} */
  const copy = (base, entry) => {
    /** @param {string} file */
    const filter = (file) => !IS_STRAY.test(path.relative(base, file).replaceAll(path.sep, "/"));
    cpSync(path.join(base, entry), path.join(web, entry), { recursive: true, dereference: true, filter });
  };
  copy(path.join(root, ".next", "standalone"), ".");
  for (const entry of UNTRACED) copy(root, entry);
}

const digest = sourcesDigest();
rmSync(BUILD_STAMP, { force: true });
runTool("prisma", ["generate"]);
await bundleAll();
execFileSync(process.execPath, ["dist/collector.cjs", "plugin", "dist/plugin"], { cwd: root });
if (!process.argv.includes("cli")) {
  buildWeb();
  writeFileSync(BUILD_STAMP, digest);
}
