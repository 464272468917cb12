import { chmodSync, rmSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { root } from "./run.mjs";

/** @type {import("esbuild").BuildOptions} */
const shared = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20",
  // Some packages' CommonJS builds hide their imports from a bundler.
  mainFields: ["module", "main"],
  loader: { ".sh": "text" },
  minifySyntax: true,
  minifyWhitespace: true,
  logLevel: "warning",
};

/** @type {import("esbuild").BuildOptions} */
const esm = {
  ...shared,
  format: "esm",
  // PGlite loads WebAssembly and extensions from files beside its own.
  external: ["@electric-sql/pglite"],
  // Bundled CommonJS packages still expect these.
  define: { __filename: "import.meta.filename", __dirname: "import.meta.dirname" },
  banner: { js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);' },
};

export function bundleDatabase(outfile = "dist/database.js") {
  return build({ ...esm, entryPoints: ["lib/server/db/embedded/main.ts"], outfile });
}

/** What `install` writes out as the status line's own small program. */
async function statusLineProgram() {
  const entryPoints = ["collector/status-line/main.ts"];
  const { outputFiles } = await build({ ...shared, entryPoints, format: "cjs", minifyIdentifiers: true, write: false });
  return { STATUS_LINE_PROGRAM: JSON.stringify(outputFiles[0]?.text) };
}

/** Split at each `import()`, so that a command loads only its own code. */
export async function bundleCli(outdir = path.join(root, "dist")) {
  rmSync(path.join(outdir, "chunks"), { recursive: true, force: true });
  const entryPoints = { hookscope: "cli/main.ts" };
  const define = { ...esm.define, ...(await statusLineProgram()) };
  await build({ ...esm, define, entryPoints, outdir, splitting: true, chunkNames: "chunks/[name]-[hash]" });
  chmodSync(path.join(outdir, "hookscope.js"), 0o755);
}

export async function bundleCollector(outfile = "dist/collector.cjs") {
  const define = await statusLineProgram();
  return build({
    ...shared,
    define,
    entryPoints: ["collector/main.ts"],
    outfile,
    format: "cjs",
    minifyIdentifiers: true,
  });
}

export function bundleAll() {
  return Promise.all([bundleCli(), bundleDatabase(), bundleCollector()]);
}
