import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fakeServer, TOKEN } from "../testing/fake-server";
import { eventually, machine, put } from "../testing/machine";
import { moveTelemetry } from "./edit-settings";
import { readInstalls, saveInstall } from "./installs";

const read = (path) => fs.readFileSync(path, "utf8");
const theirs = { hooks: [{ type: "command", command: "./guard.sh" }] };
const busy = { model: "opus", env: { EDITOR: "vi" }, hooks: { Stop: [theirs], Setup: [] }, zebra: 1 };

describe("install and uninstall", () => {
  test.each([
    ["tabs, CRLF and a BOM", `\ufeff${JSON.stringify(busy, null, "\t").replaceAll("\n", "\r\n")}\r\n`],
    ["one line", JSON.stringify(busy)],
    ["a layout of its own", `{ "hooks": {},\n\n    "env": {}, "big": 12345678901234567890, "e": "\\u00e9" }`],
  ])("give back the same bytes for %s", async (_name, original) => {
    const m = machine();
    put(m.settingsFile, original);
    expect((await m.cli("install", "--guard")).code).toBe(0);
    const installed = read(m.settingsFile);
    expect(JSON.parse(installed.trim()).hooks.PreModelSwitch).toHaveLength(2);
    expect(fs.readdirSync(m.data("backups")).map((name) => read(m.data("backups", name)))).toEqual([original]);

    await m.cli("install");
    expect(read(m.settingsFile)).toBe(installed);
    await m.cli("uninstall");
    expect(read(m.settingsFile)).toBe(original);
    expect(fs.existsSync(m.data("bin"))).toBe(false);
  });

  test("every safe event is async, and only the guard is waited for", async () => {
    const m = machine();
    await m.cli("install", "--guard");
    const { hooks } = m.settings();
    expect(Object.keys(hooks)).toHaveLength(32);
    for (const unsafe of ["WorktreeCreate", "WorktreeRemove", "MessageDisplay"]) expect(hooks[unsafe]).toBeUndefined();
    const waitedFor = Object.keys(hooks).filter((event) => hooks[event].some((group) => !group.hooks[0].async));
    expect(waitedFor).toEqual(["SessionStart", "PreModelSwitch"]);
    await m.cli("install", "--no-guard");
    expect(m.settings().hooks.PreModelSwitch).toHaveLength(1);
    await m.cli("uninstall");
    expect(fs.existsSync(m.settingsFile)).toBe(false);
  });

  test("a client that would ask about the newer events at each start does not get them", async () => {
    const m = machine();
    const eventsFor = async (row) => {
      put(m.transcript(), JSON.stringify(m.row("u1", row)));
      await m.cli("install");
      return Object.keys(m.settings().hooks);
    };
    expect(await eventsFor({ version: "2.1.251", timestamp: "2020-01-01T00:00:00Z" })).toContain("Interrupt");
    expect(await eventsFor({ version: "2.1.251" })).not.toContain("Interrupt");
    expect(await eventsFor({ version: "2.1.1000" })).toContain("Interrupt");
  });

  test.each([
    ["claude/versions/2.1.251", false],
    ["Caskroom/claude-code/2.1.251/claude", false],
    ["npm/bin/claude.exe", false],
    ["claude/versions/2.1.358", true],
  ])("with no session, the program at %s tells whether it knows them", async (program, knows) => {
    const m = machine();
    put(join(m.home, "npm", "package.json"), '{"name": "@anthropic-ai/claude-code", "version": "2.1.251"}');
    fs.symlinkSync(put(join(m.home, program), ""), join(m.project, "claude"));
    m.env.PATH = m.project;
    await m.cli("install");
    expect("Interrupt" in m.settings().hooks).toBe(knows);
  });

  test("a symlink and its file's mode stay, and so does what was added after the install", async () => {
    const m = machine();
    const real = put(join(m.home, "dotfiles", "claude.json"), "{}\n");
    fs.chmodSync(real, 0o640);
    m.env.CLAUDE_CONFIG_DIR = m.project;
    fs.symlinkSync(real, join(m.project, "settings.json"));
    await m.cli("install");
    const settings = JSON.parse(read(real));
    settings.hooks.Stop[0].hooks.push(theirs.hooks[0]);
    fs.writeFileSync(real, JSON.stringify(settings));
    fs.rmSync(m.data(), { recursive: true });

    await m.cli("uninstall");
    expect(JSON.parse(read(real))).toEqual({ hooks: { Stop: [theirs] } });
    expect(fs.lstatSync(join(m.project, "settings.json")).isSymbolicLink()).toBe(true);
    expect(fs.statSync(real).mode & 0o777).toBe(0o640);
  });

  test.each(['{"model": "opus",}', "[]", '{"hooks": {"Stop": {}}}', Buffer.from('{"a": "é"}', "latin1")])(
    "settings such as %s are refused and left alone",
    async (original) => {
      const m = machine();
      put(m.settingsFile, original);
      expect(await m.cli("install")).toMatchObject({ code: 1, stderr: expect.stringMatching(/settings.* mend it/i) });
      expect(fs.readFileSync(m.settingsFile)).toEqual(Buffer.from(original));
      expect(fs.existsSync(m.data())).toBe(false);
    },
  );
});

describe("connecting to a team", () => {
  test("the token comes from stdin and stays out of Claude Code's settings", async () => {
    const [m, server] = [machine(), await fakeServer()];
    expect((await m.pipe(`${TOKEN}\r\n`, "install", "--url", `${server.url}/`, "--token", "-")).code).toBe(0);
    expect(read(m.settingsFile) + read(m.data("collector", "history.json"))).not.toContain(TOKEN);
    expect(fs.statSync(m.data("connection.json")).mode & 0o777).toBe(0o600);
    expect(fs.statSync(m.data()).mode & 0o777).toBe(0o700);
    expect(server.heartbeats).toMatchObject([{ user: "ada", backlog: 0 }]);
    await m.cli("uninstall");
    expect(fs.existsSync(m.data("connection.json"))).toBe(false);
  });

  test("turning the guard or telemetry on or off keeps the team and the plugin", async () => {
    const [m, server] = [machine(), await fakeServer()];
    await m.connect(server, "--plugin");
    for (const flag of ["--no-telemetry", "--guard"]) {
      expect((await m.cli("install", flag)).stdout).toContain(`New sessions go to ${server.url}`);
    }
    expect(Object.keys(m.settings().hooks).sort()).toEqual(["PreModelSwitch", "SessionStart"]);
    expect((await m.cli("install", "--local")).stdout).toContain(`no longer sends to ${server.url}`);
  });

  test("a refused token, or plain HTTP beyond loopback, changes nothing", async () => {
    const [m, server] = [machine(), await fakeServer()];
    expect((await m.cli("install", "--url", server.url, "--token", "wrong")).stderr).toContain("token was refused");
    expect((await m.cli("install", "--url", "http://team.invalid", "--token", TOKEN)).stderr).toContain("--allow-http");
    expect(fs.existsSync(m.settingsFile)).toBe(false);
  });

  test("what was waiting for the local server does not go to the team", async () => {
    const [m, server] = [machine(), await fakeServer()];
    await m.cli("install");
    m.leave("1-0.settings", { note: "private" });
    expect((await m.connect(server)).stdout).toContain("for the local server");
    expect((await m.cli("flush")).code).toBe(0);
    expect(server.records()).toEqual([]);

    m.runLocally(server);
    await m.cli("install", "--local");
    await eventually(() => expect(server.records("hook")).toHaveLength(1));
  });
});

describe("telemetry", () => {
  test("is set up without content, and the helper gives the token to that endpoint only", async () => {
    const [m, server] = [machine(), await fakeServer()];
    await m.connect(server);
    const settings = m.settings();
    expect(settings.env.OTEL_EXPORTER_OTLP_LOGS_ENDPOINT).toBe(`${server.url}/v1/logs`);
    expect(Object.keys(settings.env).filter((name) => name.startsWith("OTEL_LOG_"))).toEqual([]);
    const headers = async () => JSON.parse((await m.shell(settings.otelHeadersHelper)).stdout);
    expect(await headers()).toMatchObject({ authorization: `Bearer ${TOKEN}` });

    settings.env.OTEL_EXPORTER_OTLP_LOGS_ENDPOINT = "https://elsewhere.invalid/v1/logs";
    put(m.settingsFile, JSON.stringify(settings));
    expect(await headers()).toEqual({});
    await m.cli("uninstall");
    expect(m.settings()).toEqual({ env: settings.env });
  });

  test.each([
    ["settings", (m) => put(m.settingsFile, '{"env": {"OTEL_EXPORTER_OTLP_ENDPOINT": "https://otel.invalid"}}')],
    ["the shell", (m) => Object.assign(m.env, { OTEL_LOG_USER_PROMPTS: "1" })],
    ["managed settings", (m) => put(join(m.home, "managed", "managed-settings.json"), '{"otelHeadersHelper": "x"}')],
  ])("yields to a choice made in %s", async (_name, choose) => {
    const m = machine();
    choose(m);
    expect((await m.cli("install")).stdout).toContain("telemetry settings of your own");
    expect(read(m.settingsFile)).not.toMatch(/OTEL_LOGS_EXPORTER|otelHeadersHelper/);
  });

  test("follows the local server to another port, unless it was pointed elsewhere", async () => {
    const m = machine();
    await m.cli("install");
    const installed = read(m.settingsFile);
    vi.stubEnv("HOOKSCOPE_HOME", m.data());
    onTestFinished(() => void vi.unstubAllEnvs());
    m.runLocally({ url: "http://127.0.0.1:8080" });
    expect(moveTelemetry("http://127.0.0.1:8080")).toEqual([expect.stringContaining(`${m.settingsFile} now goes to`)]);
    expect(read(m.settingsFile)).toBe(installed.replace(":4747/", ":8080/"));
    expect((await m.shell(m.settings().otelHeadersHelper)).stdout).toContain(TOKEN);

    put(m.settingsFile, installed.replace(":4747/", ":4318/"));
    expect(moveTelemetry("http://127.0.0.1:9090")).toEqual([]);
  });

  test("follows it in one settings file though another is broken", async () => {
    const m = machine();
    await m.cli("install");
    vi.stubEnv("HOOKSCOPE_HOME", m.data());
    onTestFinished(() => void vi.unstubAllEnvs());
    const other = m.data("other-settings.json");
    put(other, read(m.settingsFile));
    saveInstall(other, readInstalls()[m.settingsFile]);
    put(m.settingsFile, "{ broken");
    expect(moveTelemetry("http://127.0.0.1:8080")).toEqual([
      expect.stringContaining(`Cannot parse ${m.settingsFile}`),
      expect.stringContaining(`${other} now goes to`),
    ]);
    expect([read(m.settingsFile), read(other)]).toEqual(["{ broken", expect.stringContaining(":8080/")]);
  });

  test.each([
    ["a folder is excluded", ["config", "exclude", "."], ["config", "exclude", "--remove", "."]],
    ["there is a pattern", ["config", "redact", "A-1"], ["config", "redact", "--remove", "A-1"]],
    ["the level is metadata", ["config", "capture", "metadata"], ["config", "capture", "full"]],
    ["the person says so", ["install", "--no-telemetry"], ["install", "--telemetry"]],
  ])("is off for as long as %s", async (_name, limit, lift) => {
    const m = machine();
    await m.cli("install");
    const installed = m.settings();
    await m.cli(...limit);
    await m.cli("install");
    expect(Object.keys(m.settings())).toEqual(["hooks"]);
    await m.cli(...lift);
    expect(m.settings()).toEqual(installed);
  });
});

test("doctor warns of telemetry without a session id", async () => {
  const m = machine();
  await m.connect(await fakeServer());
  const { env, ...settings } = m.settings();
  put(m.settingsFile, JSON.stringify({ ...settings, env: { ...env, OTEL_METRICS_INCLUDE_SESSION_ID: "false" } }));
  expect((await m.cli("doctor")).stdout).toMatch(/^warn +Telemetry .*OTEL_METRICS_INCLUDE_SESSION_ID/m);
});

test("doctor passes a sound install, and names each broken link", async () => {
  const [m, server] = [machine(), await fakeServer()];
  expect((await m.cli("doctor")).stdout.match(/^fail .*hookscope install.*/gm)).toEqual([
    expect.stringMatching(/^fail +Settings/),
  ]);
  await m.connect(server);
  expect(await m.cli("doctor")).toMatchObject({ code: 0, stdout: expect.not.stringMatching(/^(warn|fail)/m) });
  expect(server.records()).toEqual([]);

  server.tokens = [];
  fs.rmSync(m.data("bin", "hook.sh"));
  put(m.settingsFile, JSON.stringify({ ...m.settings(), disableAllHooks: true }));
  const { code, stdout } = await m.cli("doctor");
  expect(code).toBe(1);
  expect([...stdout.matchAll(/^fail +(\w+)/gm)].map((match) => match[1])).toEqual([
    "Settings",
    "Hook",
    "Server",
    "Telemetry",
  ]);
  expect(stdout).toContain("Get a new ingest token");
});

test("the collector says where a server's command is, whatever its options", async () => {
  const { code, stderr } = await machine().cli("report", "--month", "2027-01", "--help");
  expect(code).toBe(1);
  expect(stderr).toContain("has no `report`. Run it from a clone or a full install");
});
