import { cpSync, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { version } from "@/package.json";
import { readJson, readText, writePrivate } from "../files";
import { isOlder } from "../install/client-version";
import { bundleFile } from "../own-files";
import { sparePackageDir } from "../paths";
import { readServiceSettings, writeServiceSettings } from "./settings";

const PARTS = ["package.json", "dist", "prisma/migrations"];
const DEPENDENCY = "@electric-sql/pglite";
const STAMP_FILE = "copied-from";

export const programIn = (root: string) => join(root, "dist", "hookscope.js");
export const versionIn = (root: string) =>
  attempt(() => readJson<{ version: string }>(join(root, "package.json")))?.version;

/** Changes whenever these files are written anew. Undefined while one is missing. */
export const stampOf = (...files: string[]) =>
  attempt(() => files.map((file) => statSync(file).mtimeMs + statSync(file).ino).join());

export const packageStamp = (root: string) => stampOf(programIn(root), join(root, "dist", "web", "next.config.mjs"));

/** The package that this program is part of, unless it is the collector alone or the spare copy. */
export function ownPackage(): string | undefined {
  const root = dirname(dirname(bundleFile()));
  return packageStamp(root) && !existsSync(join(root, STAMP_FILE)) ? root : undefined;
}

/** A package goes with its Node version or npx cache, so the service keeps a copy to fall back on. */
export function refreshSpare(root: string): void {
  const stamp = packageStamp(root);
  if (!stamp || readText(join(sparePackageDir(), STAMP_FILE)) === stamp) return;
  const searched = createRequire(programIn(root)).resolve.paths(DEPENDENCY) ?? [];
  const dependency = searched.map((folder) => join(folder, DEPENDENCY)).find(existsSync);
  if (!dependency) throw new Error(`${root} lacks ${DEPENDENCY}. Install Hookscope again.`);
  const draft = `${sparePackageDir()}.new`;
  const copy = (from: string, to: string) => cpSync(from, join(draft, to), { recursive: true, dereference: true });
  rmSync(draft, { recursive: true, force: true });
  for (const part of PARTS) copy(join(root, part), part);
  copy(dependency, join("node_modules", DEPENDENCY));
  writePrivate(join(draft, STAMP_FILE), stamp);
  rmSync(sparePackageDir(), { recursive: true, force: true });
  renameSync(draft, sparePackageDir());
}

/** The installed package while it is there, so that an upgrade in place takes effect. */
export const packageToRun = (root: string | undefined) =>
  [root, sparePackageDir()].find((dir) => dir && packageStamp(dir));

/** An upgrade may land in another folder. The service moves there once that version is used, and never to an older one. */
export function adoptOwnPackage(): void {
  const [settings, own] = [readServiceSettings(), ownPackage()];
  if (!settings || !own || own === settings.packageRoot) return;
  const inUse = packageToRun(settings.packageRoot);
  const current = inUse && versionIn(inUse);
  const isGone = inUse !== settings.packageRoot;
  if (!current || isOlder(current, version) || (isGone && current === version)) {
    writeServiceSettings({ ...settings, packageRoot: own });
  }
}
