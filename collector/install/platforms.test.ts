import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gitBashPlaces } from "../shell/find-shell";
import { fakeServer } from "../testing/fake-server";
import { eventually, machine, put } from "../testing/machine";
import { cmdLauncher } from "./cmd-launcher";
import { helperCommand } from "./telemetry";

/** Every Node that starts on this machine takes itself to be on `platform`. */
function machineOn(platform) {
  const m = machine();
  const preload = put(
    join(m.home, "platform.cjs"),
    `Object.defineProperty(process, "platform", { value: "${platform}" });`,
  );
  m.env.NODE_OPTIONS = `--require "${preload}"`;
  if (platform === "win32") m.env.CLAUDE_CODE_GIT_BASH_PATH = "/bin/bash";
  return m;
}

const shellsIn = ({ hooks }) => [
  ...new Set(Object.values(hooks).flatMap((groups) => groups.map((group) => group.hooks[0].shell))),
];

test.each([
  ["linux", undefined, /^HOOKSCOPE_CALLER=\$PPID '.*\/bin\/hookscope' otel-headers$/],
  ["darwin", undefined, /^HOOKSCOPE_CALLER=\$PPID '.*\/bin\/hookscope' otel-headers$/],
  ["win32", "bash", /^"[^"]*hookscope\.cmd" otel-headers$/],
])(
  "on %s, install writes for the shells that Claude Code uses, and uninstall removes it",
  async (platform, shell, helper) => {
    const m = machineOn(platform);
    await m.cli("install", "--guard", "--statusline");
    expect(shellsIn(m.settings())).toEqual([shell]);
    expect(m.settings().otelHeadersHelper).toMatch(helper);
    expect(fs.existsSync(m.data("bin", "hookscope.cmd"))).toBe(platform === "win32");
    expect((await m.cli("install")).stdout).toContain("up to date");
    await m.cli("uninstall");
    expect(fs.existsSync(m.settingsFile)).toBe(false);
  },
);

test("the plugin names its shell wherever it is written, and under Git Bash uses the home that Node does", async () => {
  const m = machine();
  m.env.CLAUDE_PLUGIN_ROOT = join(m.home, "plugin");
  await m.cli("plugin", m.env.CLAUDE_PLUGIN_ROOT);
  const plugin = JSON.parse(fs.readFileSync(join(m.home, "plugin", "hooks", "hooks.json"), "utf8"));
  expect(shellsIn(plugin)).toEqual(["bash"]);

  put(m.data("spool", "uploader.starting"), "no-node\n");
  Object.assign(m.env, { USERPROFILE: m.home, HOME: join(m.home, "network drive") });
  await m.shell(`OSTYPE=msys; ${plugin.hooks.Stop[0].hooks[0].command}`, "{}");
  expect(m.inbox()).toHaveLength(1);
});

describe("on Windows", () => {
  test("without Git Bash, install changes nothing and doctor says what to get", async () => {
    const m = machineOn("win32");
    m.env.CLAUDE_CODE_GIT_BASH_PATH = "/gone/bash.exe";
    expect(await m.cli("install")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Install Git for Windows"),
    });
    expect([m.settingsFile, m.data()].filter(fs.existsSync)).toEqual([]);
    expect((await m.cli("doctor")).stdout).toMatch(/^fail +Hook .*Install Git for Windows/m);

    put(m.settingsFile, '{"env": {"CLAUDE_CODE_GIT_BASH_PATH": "/bin/bash"}}');
    expect((await m.cli("install")).code).toBe(0);
  });

  test("doctor and the uploader's start need no sh on PATH", async () => {
    const [m, server] = [machineOn("win32"), await fakeServer()];
    for (const name of ["cat", "mkdir"]) fs.symlinkSync(`/bin/${name}`, join(m.project, name));
    m.env.PATH = m.project;
    await m.connect(server, "--statusline");
    const { stdout } = await m.cli("doctor");
    for (const link of ["Hook", "Uploader", "Statusline"]) expect(stdout).toMatch(new RegExp(`^ok +${link}`, "m"));

    m.leave("1-0.settings");
    await m.cli("install");
    await eventually(() => expect(server.records("hook")).toHaveLength(1));
  });

  test("install replaces the helper for sh that an earlier one wrote", async () => {
    const m = machineOn("linux");
    await m.cli("install");
    Object.assign(m.env, { NODE_OPTIONS: machineOn("win32").env.NODE_OPTIONS, CLAUDE_CODE_GIT_BASH_PATH: "/bin/bash" });
    expect((await m.cli("install")).stdout).toContain("Telemetry is on");
    expect(m.settings().otelHeadersHelper).toContain("hookscope.cmd");
    expect(shellsIn(m.settings())).toEqual(["bash"]);
  });

  test("the helper is one quoted path for cmd", () => {
    const file = String.raw`C:\Users\Ada O'Neil\.hookscope\bin\hookscope.cmd`;
    expect(helperCommand("win32", file)).toBe(`"${file}" otel-headers`);
  });

  test.each([
    [String.raw`C:\Program Files\nodejs\node.exe`, String.raw`C:\Program Files\nodejs\node.exe`],
    [String.raw`c:\users\josé\nvm\node.exe`, String.raw`%USERPROFILE%\nvm\node.exe`],
    [String.raw`D:\100%\node.exe`, String.raw`D:\100%%\node.exe`],
  ])("the launcher for cmd names %s in ASCII", (node, written) => {
    expect(cmdLauncher(node, String.raw`C:\Users\José`).split("\r\n")).toContain(`set "hookscope_node=${written}"`);
  });

  test("Git Bash is looked for where it was named, where it installs, and beside a git on PATH", () => {
    const env = {
      CLAUDE_CODE_GIT_BASH_PATH: String.raw`E:\bash.exe`,
      ProgramFiles: String.raw`C:\Program Files`,
      LOCALAPPDATA: String.raw`C:\Users\Ada\AppData\Local`,
      PATH: String.raw`C:\Windows\System32;"D:\My Git\cmd";F:\git\mingw64\bin`,
    };
    expect(gitBashPlaces(env)).toEqual([
      String.raw`E:\bash.exe`,
      String.raw`C:\Program Files\Git\bin\bash.exe`,
      String.raw`C:\Users\Ada\AppData\Local\Programs\Git\bin\bash.exe`,
      String.raw`D:\My Git\bin\bash.exe`,
      String.raw`F:\git\bin\bash.exe`,
    ]);
  });
});
