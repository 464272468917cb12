import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { pidsNaming } from "@/collector/testing/scratch-home";
import { standInManager } from "@/collector/testing/service-manager";
import { packagePath } from "@/lib/server/package-root";
import { expect, type Product, test } from "./support";

async function takePort() {
  const occupant = net.createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(occupant, "listening");
  return { port: String(occupant.address().port), free: () => occupant.close() };
}

const answers = (port: string) =>
  fetch(`http://127.0.0.1:${port}/api/health`).then(
    (response) => response.ok,
    () => false,
  );
const read = (product: Product, file: string) => fs.readFileSync(path.join(product.data, file), "utf8");

test("a server in the background starts, is found again by `open`, and stops", async ({ newProduct }) => {
  const product = newProduct();
  product.copyEmptyDatabase();
  const { port, free } = await takePort();
  const start = () => product.cli("start", "--background", "--port", port);
  expect(await start()).toMatchObject({ code: 1, stderr: expect.stringContaining(`Port ${port} is in use`) });
  free();
  expect(await start()).toMatchObject({ code: 0 });
  expect(await answers(port)).toBe(true);
  expect((await start()).stdout).toContain("already running");
  expect((await product.cli("start", "--background", "--port", "1")).stderr).toContain("hookscope stop");
  expect(fs.readdirSync(product.home)).toEqual([".hookscope"]);

  // A killed server leaves its address and its locks behind.
  for (const pid of pidsNaming(`${product.bin} start --port ${port} `)) process.kill(pid, "SIGKILL");
  await expect.poll(() => answers(port)).toBe(false);
  expect(await product.must("stop")).toContain("not running");

  const elsewhere = newProduct({
    env: { HOOKSCOPE_HOME: product.data, HOOKSCOPE_DATABASE_URL: "postgresql:///other" },
  });
  expect((await elsewhere.cli("open")).stderr).toContain("last used the embedded database");
  const links = await Promise.all([1, 2].map(() => product.must("open", "--print")));
  for (const link of links) expect(link).toMatch(new RegExp(`^http://127.0.0.1:${port}/api/auth/link\\S+$`));
  expect(await product.must("stop")).toContain("has stopped");
  expect([await answers(port), pidsNaming(product.data)]).toEqual([false, []]);

  fs.writeFileSync(
    path.join(product.data, "connection.json"),
    JSON.stringify({ url: "http://127.0.0.1:9", token: "t" }),
  );
  expect(await product.must("open", "--print")).toBe("http://127.0.0.1:9");
  expect(await answers(port)).toBe(false);
});

test("a start without the address that the server last had says so", async ({ newProduct }) => {
  const server = await newProduct({ env: { HOOKSCOPE_PUBLIC_URL: "https://hookscope.example.com" } }).start();
  await server.stop();
  const shell = newProduct({ env: { HOOKSCOPE_HOME: server.data } });
  const started = await shell.cli("start", "--background", "--port", "0");
  await shell.must("stop");
  expect(started).toMatchObject({ code: 0, stderr: expect.stringContaining("last ran with HOOKSCOPE_PUBLIC_URL") });
});

test("the service takes over from a server, keeps its settings, and outlives its package and Node", async ({
  newProduct,
}) => {
  const product = newProduct({ env: { HOOKSCOPE_ALLOWED_HOSTS: "kept.example", PGPASSWORD: "hunter2" } });
  standInManager(product.env);
  const cache = path.join(product.home, "npx cache");
  for (const part of ["package.json", "dist", "prisma/migrations", "node_modules/@electric-sql/pglite"]) {
    fs.cpSync(packagePath(part), path.join(cache, part), { recursive: true });
  }
  const node = path.join(cache, "node");
  fs.copyFileSync(process.execPath, node);
  const cached = newProduct({ env: product.env, node, bin: path.join(cache, "dist", "hookscope.js") });
  const { port, free } = await takePort();
  free();
  await product.start("--port", port);

  const installed = await cached.must("service", "install");
  expect(installed).toContain("takes over");
  expect(fs.readFileSync(/\((.+)\)\./.exec(installed)[1], "utf8")).not.toContain("hunter2");
  expect(fs.statSync(path.join(product.data, "service", "settings.json")).mode & 0o777).toBe(0o600);
  await product.stop();
  await expect.poll(() => answers(port)).toBe(true);
  expect(read(product, "server.log")).toContain(cache);
  await product.must("stop");
  expect([await answers(port), pidsNaming(`${product.home}/`)]).toEqual([false, []]);

  // As at the next login.
  fs.rmSync(cache, { recursive: true });
  const launcher = path.join(product.data, "bin", "hookscope");
  const service = spawn("/bin/sh", [launcher, "service", "run"], {
    env: { HOME: product.home, PATH: product.env.PATH },
  });
  await expect.poll(() => answers(port)).toBe(true);
  await expect.poll(() => JSON.parse(read(product, "last-start.json")).variables).toEqual(["HOOKSCOPE_ALLOWED_HOSTS"]);
  expect((await product.cli("doctor")).stdout).toMatch(/^ok +Service .*service\/package\.$/m);
  const [[code]] = await Promise.all([once(service, "exit"), product.must("stop")]);
  expect(code).toBe(0);

  const bareShell = newProduct({ env: { HOME: product.home, HOOKSCOPE_HOME: product.data, PATH: product.env.PATH } });
  expect(await bareShell.must("open", "--print")).toContain(`:${port}/`);
  expect(read(product, "server.log")).toContain(`The service runs ${product.bin}`);

  // Connected to a team it only follows, and `open` waits for it to serve again.
  const connection = path.join(product.data, "connection.json");
  fs.writeFileSync(connection, JSON.stringify({ url: `http://127.0.0.1:${port}`, token: "t" }));
  await expect.poll(() => read(product, "server.log")).toContain("collector.cjs follow");
  expect(await answers(port)).toBe(false);
  fs.rmSync(connection);
  expect(await bareShell.must("open", "--print")).toContain(`:${port}/`);
  await product.must("service", "uninstall");
  expect([await answers(port), fs.existsSync(path.join(product.data, "service"))]).toEqual([false, false]);
});
