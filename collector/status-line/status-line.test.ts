import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeServer } from "../testing/fake-server";
import { machine, put } from "../testing/machine";

const RESETS_AT = Math.floor(Date.now() / 1000) + 3600;
const limits = (percent) => ({ five_hour: { used_percentage: percent, resets_at: RESETS_AT } });

async function withStatusLine(own, ...flags) {
  const m = machine();
  if (own) put(m.settingsFile, JSON.stringify({ statusLine: { type: "command", command: own, padding: 2 } }));
  expect((await m.cli("install", "--statusline", ...flags)).code).toBe(0);
  const input = (fields) =>
    `${JSON.stringify({ session_id: "s1", cwd: m.project, cost: { total_cost_usd: 0.37 }, ...fields })}\n`;
  return { ...m, input, draw: (fields = {}) => m.shell(m.settings().statusLine.command, input(fields)) };
}

test.each([
  ["none", undefined, "$0.37\n"],
  ["one line", `echo "it's $((1 + 1))" # a comment`, "it's 2 · $0.37\n"],
  ["several lines", String.raw`printf 'a\\n %%s\r\nb\r\n\n'`, "a\\n %s\r\nb · $0.37\n"],
  ["a colour left on", String.raw`printf '\033[31mred'`, "\x1b[31mred\x1b[0m · $0.37\n"],
  ["a slow one that fails", "sleep 0.2; echo half; exit 3", "half · $0.37\n"],
  ["one that replaces its shell", "exec echo mine", "mine · $0.37\n"],
  ["a syntax error", "if (", "$0.37\n"],
])("the person's own status line: %s", async (_name, own, stdout) => {
  expect(await (await withStatusLine(own)).draw()).toMatchObject({ code: 0, stdout });
});

test("their command gets the whole input, and shows whatever becomes of Hookscope's part", async () => {
  const m = await withStatusLine('cat >"$HOME/seen"; echo mine');
  const fields = { session_name: "a\\b é $HOME %s" };
  await m.draw(fields);
  expect(fs.readFileSync(join(m.home, "seen"), "utf8")).toBe(m.input(fields));
  expect(await m.shell(m.settings().statusLine.command, "{cut")).toMatchObject({ code: 0, stdout: "mine\n" });

  const installed = m.data("bin", "installed.sh");
  put(installed, fs.readFileSync(installed, "utf8").replace(process.execPath, "/moved/node"));
  expect((await m.draw()).stdout).toBe("mine · $0.37\n");
  put(m.data("bin", "status-line.cjs"), "broken(");
  expect(await m.draw()).toEqual({ code: 0, stdout: "mine\n", stderr: "" });
  expect((await m.cli("doctor")).stdout).toMatch(/warn +Statusline/);
  fs.rmSync(m.data(), { recursive: true });
  expect(await m.draw()).toEqual({ code: 0, stdout: "mine\n", stderr: "" });
  await m.cli("uninstall");
  expect(m.settings().statusLine).toEqual({ type: "command", command: 'cat >"$HOME/seen"; echo mine', padding: 2 });
});

test("installing again does not nest, a plain install changes no status line, and uninstall restores the bytes", async () => {
  const m = machine();
  const original = `\ufeff{\r\n\t"statusLine": {"command": "echo \\u0027caf\\u00e9\\u0027 ~\\/x", "type": "command", "padding": 0}\r\n}`;
  put(m.settingsFile, original);
  const statusLine = () => JSON.parse(fs.readFileSync(m.settingsFile, "utf8").slice(1)).statusLine;
  const own = statusLine();
  await m.cli("install");
  expect(statusLine()).toEqual(own);
  await m.cli("install", "--statusline");
  const wrapped = statusLine();
  expect(wrapped).toEqual({ ...own, command: expect.stringContaining("hookscope") });
  await m.cli("install", "--statusline");
  await m.cli("install");
  expect(statusLine()).toEqual(wrapped);
  await m.cli("install", "--no-statusline");
  expect(statusLine()).toEqual(own);
  await m.cli("install", "--statusline");
  await m.cli("uninstall");
  expect(fs.readFileSync(m.settingsFile, "utf8")).toBe(original);
});

test("uninstall leaves a status line that was set since, and none where there was none", async () => {
  const m = await withStatusLine(undefined);
  await m.cli("uninstall");
  expect(fs.existsSync(m.settingsFile)).toBe(false);
  await m.cli("install", "--statusline");
  const statusLine = { type: "command", command: "echo newer" };
  put(m.settingsFile, JSON.stringify({ ...m.settings(), statusLine }));
  await m.cli("uninstall");
  expect(m.settings()).toEqual({ statusLine });
});

test("a status line that is no command is refused, and nothing changes", async () => {
  const m = machine();
  put(m.settingsFile, '{"statusLine":"echo hi"}');
  expect(await m.cli("install", "--statusline")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("statusLine needs"),
  });
  expect(m.settings()).toEqual({ statusLine: "echo hi" });
});

test("only changes are recorded, also at the metadata level, and none from an excluded folder", async () => {
  const server = await fakeServer();
  const m = await withStatusLine(undefined, "--url", server.url, "--token", server.tokens[0]);
  const secret = join(m.home, "secret");
  put(m.data("collector.json"), JSON.stringify({ capture: "metadata", exclude: [secret] }));
  await m.draw();
  for (const percent of [10, 10, 11])
    await m.draw({ rate_limits: limits(percent), workspace: { project_dir: m.project } });
  await m.draw({ session_id: "in", cwd: secret, rate_limits: limits(12) });
  await m.draw({ session_id: "from", workspace: { project_dir: secret }, rate_limits: limits(13) });
  expect((await m.cli("flush")).code).toBe(0);
  expect(server.records().map(({ payload }) => payload)).toEqual(
    [10, 11].map((percent) => ({ type: "limits", session_id: "s1", rate_limits: limits(percent) })),
  );
  expect(fs.readFileSync(m.settingsFile, "utf8")).not.toContain(server.tokens[0]);
});

test("a window that drops out at its reset does not make the other one's old figure new", async () => {
  const m = await withStatusLine(undefined);
  const week = { seven_day: { used_percentage: 40, resets_at: RESETS_AT + 86_400 } };
  await m.draw({ rate_limits: { ...limits(62), ...week } });
  await m.draw({ rate_limits: week });
  expect(fs.readdirSync(m.data("spool", "inbox")).filter((name) => name.endsWith(".record"))).toHaveLength(1);
});

test("doctor gives the setting that keeps both where a project has its own status line", async () => {
  const m = await withStatusLine(undefined);
  const finding = async () => (await m.cli("doctor")).stdout.match(/.*Statusline.*/)[0];
  expect(await finding()).toMatch(/^ok/);
  put(join(m.project, ".claude", "settings.json"), '{"statusLine":{"type":"command","command":"echo shop"}}');
  const [, setting] = /^warn.*settings\.local\.json: (.*)/.exec(await finding());
  put(join(m.project, ".claude", "settings.local.json"), `{${setting}}`);
  expect(await finding()).toMatch(/^ok/);
  expect((await m.shell(JSON.parse(`{${setting}}`).statusLine.command, m.input({}))).stdout).toBe("shop · $0.37\n");
});
