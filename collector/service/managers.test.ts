import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { standInManager } from "../testing/service-manager";
import { managerFor } from "./managers";

const isPresent = (program) => !spawnSync(program, ["--version"]).error;

/** A home with every character that means something to systemd, XML or a shell. */
function awkwardHome() {
  const scratch = fs.mkdtempSync(join(tmpdir(), "managers-"));
  const env = { HOME: scratch, PATH: process.env.PATH };
  const standIn = standInManager(env);
  const data = join(scratch, `Ada's "100%h" $HOME <&> \\n é`);
  for (const [name, value] of Object.entries({ ...env, HOOKSCOPE_HOME: data, XDG_CONFIG_HOME: "" }))
    vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(scratch, { recursive: true, force: true });
  });
  return { scratch, standIn, launcher: join(data, "bin", "hookscope") };
}

test("the unit escapes its path, restarts only after a failure, and is named after its home", () => {
  const { scratch } = awkwardHome();
  const { file, text } = managerFor("linux");
  expect(text).toContain(
    `ExecStart=/bin/sh "${scratch}/Ada's \\"100%%h\\" $$HOME <&> \\\\n é/bin/hookscope" service run\n`,
  );
  expect(text).toMatch(/^Restart=on-failure$.*^WantedBy=default.target$/ms);
  expect(file).toMatch(/\/\.config\/systemd\/user\/hookscope-\w{8}\.service$/);
  vi.stubEnv("HOOKSCOPE_HOME", "");
  expect(basename(managerFor("linux").file)).toBe("hookscope.service");
});

test.runIf(isPresent("systemd-analyze"))("systemd accepts the unit, and reads the path back", () => {
  const { scratch, launcher } = awkwardHome();
  const { file, text } = managerFor("linux");
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  const env = { HOME: scratch, XDG_RUNTIME_DIR: scratch, PATH: process.env.PATH };
  const verify = (more = {}) =>
    spawnSync("systemd-analyze", ["--user", "verify", file], { env: { ...env, ...more }, encoding: "utf8" });
  const { status, stderr } = verify();
  expect([status, stderr.includes("hookscope")]).toEqual([0, false]);
  const { stdout } = verify({ SYSTEMD_LOG_LEVEL: "debug" });
  expect(stdout).toContain(`ConditionPathExists: ${launcher}`);
});

test.runIf(isPresent("python3"))("plistlib reads the agent back", () => {
  const { launcher } = awkwardHome();
  const { file, text } = managerFor("darwin");
  const script = "import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))";
  expect(JSON.parse(spawnSync("python3", ["-c", script], { input: text, encoding: "utf8" }).stdout)).toMatchObject({
    Label: basename(file, ".plist"),
    ProgramArguments: [launcher, "service", "run"],
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
  });
  expect(file).toContain("/Library/LaunchAgents/");
});

test("launchd has an agent unloaded before it is loaded again, and only then", () => {
  const { standIn } = awkwardHome();
  const manager = managerFor("darwin");
  for (const step of ["enable", "enable", "start", "disable", "disable", "start"]) manager[step]();
  const changes = standIn.calls().filter((call) => !call.startsWith("print"));
  expect(changes.map((call) => call.split(" ")[0]).join(" ")).toBe(
    "enable bootstrap bootout enable bootstrap kickstart bootout bootstrap",
  );
  expect(changes[1]).toBe(`bootstrap gui/${process.getuid()} ${manager.file}`);
});

test("other systems, and a path that no unit can hold, are refused", () => {
  const { scratch } = awkwardHome();
  expect(() => managerFor("win32")).toThrow("systemd or launchd");
  vi.stubEnv("HOOKSCOPE_HOME", join(scratch, "two\nlines"));
  expect(() => managerFor("linux")).toThrow("control character");
});
