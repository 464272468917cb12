import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { fakeServer } from "../testing/fake-server";
import { eventually, machine, put } from "../testing/machine";
import { pidsNaming } from "../testing/scratch-home";
import { standInManager } from "../testing/service-manager";
import { MAX_LOG_BYTES, trimLog } from "./server-log";

test("on a team's machine the collector alone installs a service that follows, and uninstall removes it", async () => {
  const m = machine();
  const manager = standInManager(m.env);
  const followers = () => pidsNaming(`${m.data("bin", "collector.cjs")} follow`);
  expect(await m.cli("service", "install")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("collector alone"),
  });

  await m.connect(await fakeServer());
  expect((await m.cli("service", "install", "--port", "80")).stderr).toContain("takes no --port");
  expect((await m.cli("service", "install")).stdout).toContain("runs `hookscope follow`");
  await eventually(() => expect(fs.readFileSync(m.data("server.log"), "utf8")).toMatch(/follow\n./));
  expect((await m.cli("doctor")).stdout).toMatch(/^ok +Service +It starts at login/m);

  expect((await m.cli("stop")).stdout).toContain("has stopped");
  expect(followers()).toEqual([]);
  expect((await m.cli("doctor")).stdout).toMatch(/^warn +Service +It is stopped/m);

  await m.cli("service", "install");
  expect((await m.cli("uninstall")).stdout).toContain("login service");
  expect([followers(), fs.existsSync(m.data("service"))]).toEqual([[], false]);
  expect(manager.calls().at(-1)).toMatch(/disable|bootout/);
});

test("install says what a new connection does to the service", async () => {
  const m = machine();
  standInManager(m.env);
  const server = await fakeServer();
  await m.connect(server);
  expect((await m.cli("service", "install")).stdout).toContain("only after `hookscope config follow team`");

  expect((await m.cli("install", "--local")).stdout).toContain("The login service has no server to run");
  expect((await m.connect(server)).stdout).toContain("The login service now runs `hookscope follow`");
  expect((await m.connect(server)).stdout).not.toContain("login service");
  await m.cli("service", "uninstall");
});

test("without a manager nothing is changed", async () => {
  const m = machine();
  standInManager(m.env).makeUnreachable();
  const { code, stderr } = await m.cli("service", "install");
  expect([code, fs.existsSync(m.data())]).toEqual([1, false]);
  expect(stderr).toMatch(/Failed to connect to bus.*start --background/s);
  expect(await m.cli("service", "uninstall")).toMatchObject({ code: 0, stdout: "No login service is installed.\n" });
});

test("a full log keeps its end, and the process that holds it open writes on", () => {
  const m = machine();
  vi.stubEnv("HOOKSCOPE_HOME", m.data());
  onTestFinished(() => void vi.unstubAllEnvs());
  const log = put(m.data("server.log"), `${"x".repeat(3 * MAX_LOG_BYTES)}last`);
  const held = fs.openSync(log, "a");
  trimLog();
  fs.writeSync(held, "next");
  fs.closeSync(held);
  const old = fs.readFileSync(`${log}.old`, "utf8");
  expect([fs.readFileSync(log, "utf8"), old.length, old.slice(-4)]).toEqual(["next", MAX_LOG_BYTES, "last"]);
});
