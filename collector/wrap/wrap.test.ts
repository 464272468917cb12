import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildSync } from "esbuild";
import { afterAll, beforeEach, expect, test } from "vitest";

const dir = mkdtempSync(join(tmpdir(), "wrap-"));
const [bin, home] = [join(dir, "wrap.cjs"), join(dir, "home")];
const contents = `import { Command } from "commander"; import { wrapCommand } from "../commands/wrap";
  new Command().enablePositionalOptions().addCommand(wrapCommand).parseAsync();`;
buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, outfile: bin, bundle: true, platform: "node" });
beforeEach(() => rmSync(home, { recursive: true, force: true }));
afterAll(() => rmSync(dir, { recursive: true }));

const env = { PATH: process.env.PATH, HOME: dir, HOOKSCOPE_HOME: home };
const hookInput = (more = {}) =>
  JSON.stringify({ session_id: "s", hook_event_name: "PreToolUse", tool_name: "Bash", tool_use_id: "t", ...more });
const args = (script) => [bin, "wrap", "--", "sh", "-c", script];
const wrap = (script, input = hookInput(), more = {}) =>
  spawnSync(process.execPath, args(script), { input, env: { ...env, ...more }, maxBuffer: 2 ** 26 });

function records() {
  const inbox = join(home, "spool", "inbox");
  if (!existsSync(inbox)) return [];
  return readdirSync(inbox).map((name) => JSON.parse(readFileSync(join(inbox, name), "utf8")).payload);
}

test("passes output and the exit code on, and records them", () => {
  const run = wrap("echo out; echo no >&2; exit 2");
  expect([run.status, `${run.stdout}`, `${run.stderr}`]).toEqual([2, "out\n", "no\n"]);
  expect(records()).toMatchObject([
    { session_id: "s", tool_use_id: "t", exit_code: 2, stdout: "out\n", stderr: "no\n" },
  ]);
});

test("passes megabytes of binary data through unchanged", () => {
  const input = randomBytes(5_000_000);
  expect(wrap("cat", input).stdout.equals(input)).toBe(true);
  expect(records()).toEqual([]);
});

test("records a hook that never reads its long input", () => {
  expect(wrap("exit 0", hookInput({ tool_response: "x".repeat(1_000_000) })).status).toBe(0);
  expect(records()).toHaveLength(1);
});

test("records a hook that has ended before its input comes", async () => {
  const child = spawn(process.execPath, args("echo done"), { env });
  const exited = once(child, "exit");
  await once(child.stdout, "data");
  await sleep(400);
  child.stdin.end(hookInput());
  await exited;
  expect(records()).toMatchObject([{ exit_code: 0, stdout: "done\n" }]);
});

test.each(["SIGTERM", "SIGKILL", "SIGPIPE"])("dies of %s when the hook does", (signal) => {
  expect(wrap(`kill -${signal.slice(3)} $$`).signal).toBe(signal);
  expect(records()).toMatchObject([{ exit_code: null, signal }]);
});

test("hands a signal to the hook", async () => {
  const child = spawn(process.execPath, args("trap 'exit 7' TERM; echo ready; while :; do sleep 0.05; done"), { env });
  await once(child.stdout, "data");
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([7, null]);
});

test("does not wait for what the hook leaves in the background", () => {
  const pid = Number(wrap("sleep 60 & echo $!").stdout);
  expect(process.kill(pid)).toBe(true);
});

test("a missing program exits 127, as in a shell", () => {
  const run = spawnSync(process.execPath, [bin, "wrap", "--", "./gone.sh"], { input: hookInput(), env });
  expect([run.status, `${run.stderr}`]).toEqual([127, expect.stringContaining("gone.sh")]);
});

test("a home that cannot be written changes nothing", () => {
  const run = wrap("echo out", hookInput(), { HOOKSCOPE_HOME: join(bin, "not-a-folder") });
  expect([run.status, `${run.stdout}`, `${run.stderr}`]).toEqual([0, "out\n", ""]);
});
