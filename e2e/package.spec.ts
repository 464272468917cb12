import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "@/lib/server/package-root";
import { expect, hookLinesOf, type Product, runInstalledHooks, signIn, test, truthOf } from "./support";

const run = (command: string, args: string[], cwd: string, env = {}) =>
  execFileSync(command, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8" });
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hookscope package "));
fs.chmodSync(scratch, 0o755);

test.setTimeout(900_000);
test.afterAll(() => fs.rmSync(scratch, { recursive: true }));

function installGlobally(name: string, source: string[], env = {}): string {
  const prefix = path.join(scratch, name);
  run("npm", ["install", "--global", "--prefix", prefix, "--no-audit", "--no-fund", ...source], scratch, env);
  return path.join(prefix, "bin", "hookscope");
}

/** Connects the collector, hands the installed hook a session's events, and finds the session in the browser. */
async function expectMainJob(product: Product, browser): Promise<void> {
  await product.start();
  await product.must("install");
  runInstalledHooks(product, hookLinesOf("plain"));
  await product.must("flush");
  await product.settled();
  const [{ id, prompts, toolCalls }] = truthOf("plain").sessions;
  expect(await product.json(`/api/v1/sessions/${id}`)).toMatchObject({ prompts, toolCalls });

  const page = await browser.newPage();
  await signIn(page, product);
  await page.goto(`${product.url}/sessions`);
  await expect(page.locator(`a[href^="/sessions/${id}"]`).first()).toBeVisible();
  await page.close();
  await product.must("uninstall");
  await product.must("backup");
  expect(product.output).not.toMatch(/Warning|"level":(50|"error")/);
}

let packed: { filename: string; files: { path: string }[] };
function pack() {
  packed ??= JSON.parse(run("npm", ["pack", "--json", "--pack-destination", scratch], packagePath()))[0];
  return packed;
}

test("the tarball holds only the product", () => {
  const unwanted = /(^|\/)\.env|^e2e\/|\.test\.|\.tsx?$|\.node$|node_modules\/(typescript|prisma|esbuild|sharp)\//;
  expect(pack().files.filter((file) => unwanted.test(file.path))).toEqual([]);
});

for (const node of process.env.HOOKSCOPE_TEST_NODES?.split(path.delimiter) ?? [process.execPath]) {
  const version = run(node, ["--version"], scratch).trim();
  test(`the tarball runs the main job on Node ${version}`, async ({ newProduct, browser }) => {
    const env = { PATH: path.dirname(node) + path.delimiter + process.env.PATH };
    const bin = installGlobally(version, [path.join(scratch, pack().filename)], env);
    await expectMainJob(newProduct({ bin, node, env, unprivileged: true }), browser);
  });
}

test("an install from a git URL runs the main job", async ({ newProduct, browser }) => {
  const bin = installGlobally("git", ["--install-links", `git+${pathToFileURL(packagePath())}`]);
  await expectMainJob(newProduct({ bin, unprivileged: true }), browser);
});
