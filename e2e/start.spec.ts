import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import { standInManager } from "@/collector/testing/service-manager";
import { packagePath } from "@/lib/server/package-root";
import { expect, hookLinesOf, runInstalledHooks, test, truthOf } from "./support";

test("start serves, keeps its data private, refuses a second start and stops cleanly", async ({ product }) => {
  expect(fs.statSync(product.data).mode & 0o777).toBe(0o700);
  expect(fs.statSync(path.join(product.data, "token")).mode & 0o777).toBe(0o600);
  expect(fs.existsSync(path.join(product.home, ".claude"))).toBe(false);
  expect(await product.must("open")).toContain(`${product.url}/api/auth/link?code=`);

  const second = await product.cli("start", "--port", "0");
  expect(second.code).toBe(1);
  expect(second.stderr).toContain(`already running on the data in ${product.data}, at ${product.url}`);

  const { token } = product;
  expect(await product.stop("SIGINT")).toBe(0);
  expect(await product.must("stop")).toContain("not running");
  expect((await product.start()).token).toBe(token);
});

test("a client that offers HTTP/2 is answered, and the web framework prints nothing", async ({ product }) => {
  await product.json("/api/health");
  const request = http.get(`${product.url}/api/health`, { headers: { connection: "upgrade", upgrade: "h2c" } });
  const [response] = await once(request, "response");
  expect(response.resume().statusCode).toBe(200);
  expect(product.output).not.toMatch(/next\.config|standalone/);
});

test("a busy port and an unreachable database each say what to do", async ({ newProduct }) => {
  const occupant = net.createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(occupant, "listening");
  const { port } = occupant.address();
  const busy = await newProduct().cli("start", "--port", `${port}`);
  expect(busy).toMatchObject({ code: 1, stderr: expect.stringMatching(/is in use.*--port/) });

  const env = { HOOKSCOPE_DATABASE_URL: `postgresql://me:hunter2@127.0.0.1:${port}/db` };
  const unreachable = await newProduct({ env }).cli("start", "--port", "0");
  occupant.close();
  expect(unreachable).toMatchObject({ code: 1, stderr: expect.stringContaining("Check that it is running") });
  expect(unreachable.stderr).not.toContain("hunter2");
});

test("in a terminal it offers once to connect and to start at login, and imports the history", async ({
  newProduct,
}) => {
  const product = newProduct();
  const settingsFile = path.join(product.home, ".claude", "settings.json");
  standInManager(product.env);
  fs.cpSync(packagePath("e2e/recordings/plain/projects"), path.join(product.home, ".claude", "projects"), {
    recursive: true,
  });
  const server = ["-S", path.join(product.home, "tmux"), "-f", "/dev/null"];
  const tmux = (...words: string[]) =>
    spawnSync("tmux", [...server, ...words], { ...product.spawnOptions, encoding: "utf8" });
  test.skip(Boolean(tmux("-V").error), "needs tmux");
  const screenShows = (text: string) =>
    expect.poll(() => tmux("capture-pane", "-p", "-J").stdout, { timeout: 120_000 }).toContain(text);
  const start = () =>
    tmux("new-session", "-d", "-x", "200", process.execPath, product.bin, "start", "--port", "0", "--no-open");
  async function interrupt() {
    tmux("send-keys", "C-c");
    await expect.poll(() => tmux("has-session").status).toBe(1);
  }

  try {
    // Else tmux ends with each session, and the next one may reach it while it does.
    tmux("start-server", ";", "set-option", "-s", "exit-empty", "off");
    start();
    await screenShows("Record Claude Code sessions?");
    await interrupt();
    expect(fs.existsSync(settingsFile)).toBe(false);

    start();
    await screenShows("Record Claude Code sessions?");
    tmux("send-keys", "Enter");
    await screenShows("start it when you log in?");
    tmux("send-keys", "Enter");
    await screenShows("The service takes over");
    await screenShows("Import your past sessions");
    tmux("send-keys", "Enter");
    await screenShows("Sign in, once");
    expect(fs.readFileSync(settingsFile, "utf8")).toContain("PreModelSwitch");
    for (const name of ["url", "token"]) product[name] = fs.readFileSync(path.join(product.data, name), "utf8").trim();
    await expect.poll(async () => (await product.json("/api/v1/sessions")).items.length).toBe(1);
    await product.must("uninstall");
    await interrupt();

    start();
    await screenShows("Sign in, once");
    await interrupt();
  } finally {
    tmux("kill-server");
  }
});

test("a start refreshes the installed collector and drains what was spooled meanwhile", async ({ newProduct }) => {
  const product = newProduct();
  await product.must("install");
  runInstalledHooks(product, hookLinesOf("plain"));
  const installed = path.join(product.data, "bin", "collector.cjs");
  const current = fs.readFileSync(installed, "utf8");
  fs.appendFileSync(installed, "\n// An older version.\n");

  await product.start();
  expect(fs.readFileSync(installed, "utf8") === current).toBe(true);
  const [{ prompts, toolCalls }] = truthOf("plain").sessions;
  await expect.poll(async () => (await product.json("/api/v1/sessions")).items).toMatchObject([{ prompts, toolCalls }]);
  await product.must("uninstall");
});

test("a server whose terminal has gone still stops when it is told to", async ({ product }) => {
  product.process.stdout.destroy();
  product.process.stderr.destroy();
  expect((await product.fetch("/api/v1/nothing-here")).status).toBe(404);
  expect(await product.stop("SIGHUP")).toBe(0);
});
