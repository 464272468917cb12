import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MAX_RECORD_BYTES } from "@/lib/model/limits";
import { fakeServer } from "../testing/fake-server";
import { eventually, jsonl, machine, put } from "../testing/machine";
import { endProcessesIn } from "../testing/scratch-home";

const SILENT = { code: 0, stdout: "", stderr: "" };
const SECRET = `sk-ant-api03-${"a1B2".repeat(20)}`;

/** `find FILE [!] -mmin -N…` by the rule in FreeBSD's and Apple's source: minutes, rounded up from whole seconds, at most N. */
const BSD_FIND = `
  const [file, ...tests] = process.argv.slice(1);
  const minutes = Math.ceil((Math.floor(Date.now() / 1000) - Math.floor(fs.statSync(file).mtimeMs / 1000)) / 60);
  const holds = (word, i) => word !== "-mmin" || minutes <= -tests[i + 1] !== (tests[i - 1] === "!");
  if (tests.every(holds)) console.log(file);`;

async function connected() {
  const [m, server] = [machine(), await fakeServer()];
  await m.connect(server);
  return { m, server };
}

const idsOf = (server) => server.records("transcript").map(({ id }) => id);

describe("the hook", () => {
  test("gets an event to the server with its context, after the session's settings", async () => {
    const { m, server } = await connected();
    const git = (...args) => execFileSync("git", args, { cwd: m.project, env: m.env });
    git("init", "-qb", "checkout/fix");
    git("remote", "add", "origin", "https://ada:hunter2@github.com/Acme/shop.git");
    put(join(m.project, ".claude", "settings.json"), '{"permissions": {"deny": ["Bash(rm:*)"]}}');
    const fields = { hook_event_name: "SessionStart", source: "startup", odd: 'a\\n"\0 😀 \ud83d' };
    expect(await m.fire(fields)).toEqual(SILENT);

    await eventually(() => expect(server.records()).toHaveLength(2));
    const [settings, event] = server.records();
    expect(event.payload).toEqual(m.payload(fields));
    expect(event.context).toMatchObject({ user: "ada", repo: "github.com/acme/shop", branch: "checkout/fix" });
    expect(settings.at).toBe(event.at);
    expect(settings.payload.snapshot.files).toContainEqual(expect.objectContaining({ deny: ["Bash(rm:*)"] }));

    await m.fire({ hook_event_name: "UserPromptSubmit" });
    await eventually(() => expect(server.records("hook")).toHaveLength(2));
    expect(server.records("collector")).toHaveLength(1);
    put(join(m.project, ".claude", "settings.json"), "{}");
    await m.fire({ hook_event_name: "ConfigChange" });
    await eventually(() => expect(server.records("collector")).toHaveLength(2));
  });

  test("is silent when it cannot write, and when Hookscope has gone", async () => {
    const { m } = await connected();
    const large = JSON.stringify(m.payload({ text: "x".repeat(200_000) }));
    expect(await m.shell(`ulimit -f 0; ${m.hookCommand()}`, large)).toEqual(SILENT);
    const guard = (await m.cli("install", "--guard")) && m.settings().hooks.PreModelSwitch[1].hooks[0].command;
    endProcessesIn(m.home);
    fs.rmSync(m.data(), { recursive: true });
    expect(await m.shell(m.hookCommand(), large)).toEqual(SILENT);
    expect(await m.shell(guard, "{}")).toEqual(SILENT);
  });

  test("keeps a waiting event whose pid comes round again, in private files", async () => {
    const { m } = await connected();
    put(m.data("spool", "uploader.starting"), "no-node\n");
    const reuse = `echo earlier >"$HOME/.hookscope/spool/inbox/$$-0.settings"; ${m.hookCommand()}`;
    await m.shell(reuse, "later");
    const paths = m
      .inbox()
      .sort()
      .map((name) => m.data("spool", "inbox", name));
    expect(paths.map((path) => fs.readFileSync(path, "utf8"))).toEqual(["earlier\n", "later"]);
    expect(fs.statSync(paths[1]).mode & 0o777).toBe(0o600);
  });

  test("starts an uploader although the old one's pid is in use and its Node has moved", async () => {
    const { m, server } = await connected();
    const longAgo = new Date(Date.now() - 120_000);
    for (const name of ["uploader.lease", "uploader.starting"]) {
      fs.utimesSync(put(m.data("spool", name), `${process.pid}\n`), longAgo, longAgo);
    }
    put(m.data("bin", "installed.sh"), "installed_node=/gone/node\n");
    await m.fire();
    await eventually(() => expect(server.records("hook")).toHaveLength(1));
  });

  describe("with the programs of macOS", () => {
    /** No setsid, a nohup that refuses as under tmux, a find that counts whole seconds, and an uploader that only waits. */
    async function mac() {
      const m = machine();
      await m.cli("install");
      const tools = join(m.home, "tools");
      const script = (path, text) => fs.chmodSync(put(path, `#!/bin/sh\n${text}\n`), 0o755);
      script(join(tools, "nohup"), "exit 127");
      script(join(tools, "find"), `exec ${process.execPath} -e '${BSD_FIND}' -- "$@"`);
      for (const name of ["cat", "mkdir", "sh", "sleep"]) fs.symlinkSync(`/bin/${name}`, join(tools, name));
      script(m.data("bin", "hookscope"), 'echo $$ >>"$HOOKSCOPE_HOME/started"; while sleep 1; do :; done');
      m.env.PATH = tools;
      const claim = m.data("spool", "uploader.starting");
      return { ...m, claim, claimant: () => fs.readFileSync(claim, "utf8") };
    }

    test("a burst starts one uploader", async () => {
      const m = await mac();
      await Promise.all(Array.from({ length: 8 }, (_, n) => m.fire({ n })));
      expect(m.inbox()).toHaveLength(8);
      await eventually(() => expect(fs.readFileSync(m.data("started"), "utf8")).toBe(m.claimant()));
    });

    test.each([
      ["from this second holds", `${process.pid}\n`, 0, true],
      ["that is being written holds", "", 0, true],
      ["from two minutes ago is over", `${process.pid}\n`, -120, false],
      ["from before the clock was put back is over", `${process.pid}\n`, 3600, false],
    ])("a claim on the start %s", async (_name, text, seconds, holds) => {
      const m = await mac();
      const at = new Date(Date.now() + seconds * 1000);
      fs.utimesSync(put(m.claim, text), at, at);
      await m.fire();
      expect(m.claimant() === text).toBe(holds);
    });
  });

  test("after /clear in a subfolder, the settings are still the project's", async () => {
    const { m, server } = await connected();
    const transcript_path = join(m.home, m.project.replace(/[^a-zA-Z0-9]/g, "-"), "s1.jsonl");
    const cwd = join(m.project, "src", "cart");
    m.leave("1-0.settings", { hook_event_name: "SessionStart", source: "clear", cwd, transcript_path });
    await m.cli("flush");
    expect(server.records("collector")).toMatchObject([{ payload: { snapshot: { projectDir: m.project } } }]);
  });

  test("the plugin's copy of an event counts once, and equal events of one hook each count", async () => {
    const { m, server } = await connected();
    await m.cli("plugin", join(m.home, "plugin"));
    m.env.CLAUDE_PLUGIN_ROOT = join(m.home, "plugin");
    const { hooks } = JSON.parse(fs.readFileSync(join(m.home, "plugin", "hooks", "hooks.json"), "utf8"));
    const viaPlugin = (fields) => m.shell(hooks.Stop[0].hooks[0].command, JSON.stringify(m.payload(fields)));
    await Promise.all([m.fire({ n: 1 }), viaPlugin({ n: 1 }), m.fire({ n: 1 }), viaPlugin({ n: 1 })]);
    await viaPlugin({ n: 2 });
    await eventually(() => expect(m.inbox()).toEqual([]));
    expect(server.records("hook").map(({ payload }) => payload.n)).toEqual([1, 1, 2]);
  });
});

test("installed before the first start, it follows the local server from port to port", async () => {
  const m = machine();
  await m.cli("install");
  await m.fire({ n: 1 });
  expect((await m.cli("flush", "--wait", "0.1")).stderr).toContain("hookscope start");
  for (const n of [1, 2]) {
    const server = await fakeServer();
    m.runLocally(server);
    if (n > 1) await m.fire({ n });
    await eventually(() => expect(server.records("hook").map(({ payload }) => payload.n)).toEqual([n]));
    await eventually(() => expect(server.heartbeats.at(-1)).toBeDefined());
    await m.cli("flush");
  }
});

describe("what leaves the machine", () => {
  test("secrets and one's own patterns are masked, also in what waits on disk", async () => {
    const { m, server } = await connected();
    await m.cli("config", "redact", "ACME-[0-9]+");
    await server.stop();
    m.leave("1-0.settings", { prompt: `Use ${SECRET} for ACME-1234 now` });
    await m.cli("flush", "--wait", "0.1");
    expect(m.spooled()).toContain("Use [REDACTED]");
    expect(m.spooled()).not.toMatch(/a1B2|ACME-1234/);
    await server.start();
    await m.cli("flush");
    expect(server.records("hook")[0].payload.prompt).toMatch(/^Use \S+ for \S+ now$/);
    expect((await m.cli("config", "redact", "(")).code).toBe(1);
  });

  test.each([
    ["the person", (m) => m.cli("config", "capture", "metadata")],
    ["the owner", (_m, server) => Object.assign(server.policy, { capture: "metadata" })],
  ])("the metadata level, chosen by %s, also holds for what was already waiting", async (_name, choose) => {
    const { m, server } = await connected();
    await server.stop();
    put(m.transcript(), jsonl([m.row("confidential", { uuid: "u1" })]));
    m.leave("1-0.settings", { hook_event_name: "UserPromptSubmit", prompt: "confidential" });
    await m.cli("flush", "--wait", "0.1");
    await choose(m, server);
    await server.start();
    await m.cli("flush");
    expect([server.records("hook").length, server.records("transcript").length]).toEqual([1, 1]);
    expect(server.bodies.join()).not.toContain("confidential");
  });

  test("nothing comes from an excluded folder, nor from a session once it has been there", async () => {
    const { m, server } = await connected();
    const [client, link] = [join(m.home, "client"), join(m.home, "link")];
    fs.mkdirSync(join(client, "src"), { recursive: true });
    fs.symlinkSync(client, link);
    await m.cli("config", "exclude", link);
    put(
      m.transcript("inside"),
      jsonl([undefined, client].map((cwd) => m.row(`in ${cwd}`, { sessionId: "inside", cwd }))),
    );
    m.leave("1-0.settings", { session_id: "inside", cwd: join(client, "src") });
    m.leave("2-0.settings", { session_id: "inside" });
    m.leave("3-0.settings", { session_id: "neighbour", cwd: `${client}-two` });
    await m.cli("flush");
    await m.cli("import");
    expect(new Set(server.records().map(({ payload }) => payload.session_id))).toEqual(new Set(["neighbour"]));
  });

  test("a record over the limits is cut and marked", async () => {
    const { m, server } = await connected();
    const deep = JSON.stringify(m.payload({ deep: 0 })).replace(":0", `:${"[".repeat(5000)}${"]".repeat(5000)}`);
    put(m.data("spool", "inbox", "1-0.settings"), deep);
    m.leave("2-0.settings", { tool_use_id: "t1", tool_response: { stdout: "é ".repeat(MAX_RECORD_BYTES / 2) } });
    expect((await m.cli("flush")).code).toBe(0);
    const [nested, large] = server.records("hook");
    expect(JSON.stringify(nested)).toContain("[cut by Hookscope: nested too deeply]");
    expect(Buffer.byteLength(JSON.stringify(large))).toBeLessThanOrEqual(MAX_RECORD_BYTES);
    expect(large.payload.tool_use_id).toBe("t1");
    expect(large.payload.tool_response.stdout.slice(-100)).toMatch(/é ?\n\[cut by Hookscope: \d+ more characters]$/);
  });
});

describe("following transcripts", () => {
  test("copes with lag, half a line, subagents and a replaced file", async () => {
    const { m, server } = await connected();
    await m.fire();
    await eventually(() => expect(server.records("hook")).toHaveLength(1));
    const second = jsonl([m.row("u2")]);
    put(m.transcript(), jsonl([m.row("u1")]) + second.slice(0, 40));
    await eventually(() => expect(idsOf(server)).toEqual(["u1"]));
    fs.appendFileSync(m.transcript(), second.slice(40));
    await eventually(() => expect(idsOf(server)).toEqual(["u1", "u2"]));

    const agent = m.transcript().replace(".jsonl", "/subagents/workflows/w1/agent-a1");
    put(`${agent}.jsonl`, jsonl([m.row("sub")]));
    await eventually(() => expect(idsOf(server)).toContain("sub"));
    put(`${agent}.meta.json`, '{"agentType": "Explore", "toolUseId": "t1"}');
    put(m.transcript(), jsonl([m.row("new1"), m.row("new2"), m.row("new3")]));
    await m.cli("flush");
    expect(idsOf(server)).toEqual(["u1", "u2", "sub", "new1", "new2", "new3"]);
    const meta = { type: "agent-meta", session_id: "s1", agent_id: "a1", agent_type: "Explore", tool_use_id: "t1" };
    expect(server.records("collector").map(({ payload }) => payload)).toContainEqual(meta);
  });

  test("offline, rows are kept although the transcript is then deleted", async () => {
    const { m, server } = await connected();
    await server.stop();
    put(m.transcript(), jsonl([m.row("u1")]));
    m.leave("1-0.settings");
    expect((await m.cli("flush", "--wait", "0.1")).code).toBe(1);
    fs.rmSync(m.transcript());
    await server.start();
    expect((await m.cli("flush")).code).toBe(0);
    expect(idsOf(server)).toEqual(["u1"]);
  });

  test("a resumed session's history goes to a team only by import", async () => {
    const [m, server] = [machine(), await fakeServer()];
    const title = { type: "ai-title", aiTitle: "Of old", sessionId: "s1" };
    put(m.transcript(), jsonl([m.row("old"), title]));
    await m.connect(server);
    fs.appendFileSync(m.transcript(), jsonl([m.row("new"), title]));
    m.leave("1-0.settings", { hook_event_name: "SessionStart", source: "resume" });
    await m.cli("flush");
    expect(idsOf(server)).toEqual(["new"]);
    await m.cli("import");
    expect(idsOf(server)).toEqual(["new", "old", expect.any(String)]);
  });
});
