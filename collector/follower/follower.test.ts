import { once } from "node:events";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { HOUR_MS } from "@/lib/common/time";
import { fakeServer } from "../testing/fake-server";
import { eventually, jsonl, machine, put } from "../testing/machine";
import { addToken, saidTo } from "../testing/turns";

type Saying = { session?: string; at?: Date; file?: string; [field: string]: unknown };

const DISABLED = '{"disableAllHooks": true}';
const ago = (seconds: number) => new Date(Date.now() - seconds * 1000);

/** Dates every install, connection and consent so far an hour back, so that a test can put sessions after them. */
function letAnHourPass(m) {
  const isTime = (value) => typeof value === "number" && value > 0;
  const earlier = (json) =>
    Object.fromEntries(
      Object.entries(json).map(([key, value]) => {
        if (isTime(value)) return [key, (value as number) - HOUR_MS];
        if (Array.isArray(value)) return [key, key === "periods" ? value.map(earlier) : value];
        return [key, value && typeof value === "object" && key !== "ownEdit" ? earlier(value) : value];
      }),
    );
  for (const file of ["installs", "history", "following"].map((name) => m.data("collector", `${name}.json`))) {
    if (fs.existsSync(file)) put(file, JSON.stringify(earlier(JSON.parse(fs.readFileSync(file, "utf8")))));
  }
}

async function installed({ isTeam = false, before = [] as string[][] } = {}) {
  const [m, server] = [machine(), await fakeServer()];
  if (!isTeam) m.runLocally(server);
  await (isTeam ? m.connect(server) : m.cli("install"));
  for (const args of before) expect(await m.cli(...args)).toMatchObject({ code: 0 });
  letAnHourPass(m);

  /** Adds a prompt to a session, which by default is named after it. It is too old for a hook to be on its way. */
  function say(word, { session = word, at = ago(30), file = m.transcript(session), ...fields } = {} as Saying) {
    fs.mkdirSync(dirname(file), { recursive: true });
    const row = { sessionId: session, timestamp: at.toISOString(), entrypoint: "sdk-cli", ...fields };
    fs.appendFileSync(file, jsonl([m.row(word, row)]));
  }
  let events = 0;
  function hook(session_id, hook_event_name, at, fields = {}) {
    fs.utimesSync(m.leave(`${++events}-0.settings`, { session_id, hook_event_name, ...fields }), at, at);
  }
  const rows = () => saidTo(server).rows.sort();
  async function follow() {
    expect(await m.cli("follow", "--once")).toMatchObject({ code: 0 });
    return rows();
  }
  const doctor = async () =>
    (await m.cli("doctor")).stdout.split("\n").filter((line) => /^\w+ +(Sessions|Follower)/.test(line));
  return { m, server, say, hook, rows, follow, doctor };
}

test("two followers send a session once as it grows, with its subagent, and end on SIGTERM", async () => {
  const { m, server, say, rows, doctor } = await installed();
  say("first", { session: "s1" });
  const followers = [m.start("follow"), m.start("follow")];
  try {
    await eventually(() => expect(rows()).toEqual(["first"]));
    say("second", { session: "s1" });
    say("helper", { session: "s1", file: m.transcript("s1/subagents/agent-a1"), isSidechain: true });
    await eventually(() => expect(rows()).toEqual(["first", "helper", "second"]));
    expect(server.bodies.join("\n").split("\n")).toHaveLength(3);
    expect(await doctor()).toEqual([
      expect.stringMatching(/^warn.*no hook event.*It is followed from its transcript/),
      expect.stringMatching(/^ok +Follower +Following/),
    ]);
  } finally {
    for (const follower of followers) follower.kill("SIGTERM");
  }
  expect(await Promise.all(followers.map(async (follower) => (await once(follower, "exit"))[0]))).toEqual([0, 0]);
  expect(fs.readdirSync(m.data("collector", "followers"))).toEqual([]);
});

test("what ran while nothing followed is picked up, also after Hookscope's own edit of the settings", async () => {
  const { m, say, follow } = await installed();
  say("old", { at: ago(7200) });
  say("old-goes-on", { session: "old" });
  say("new", { at: ago(600) });
  put(m.transcript("empty"), "");
  await m.cli("install", "--guard");
  expect(m.uploaderPid()).toBeNull();
  expect(await follow()).toEqual(["new"]);
});

test("a session with hooks is sent once, and is followed when it is resumed without them", async () => {
  const { server, say, hook, follow } = await installed();
  say("hooked", { session: "s1", at: ago(50) });
  hook("s1", "UserPromptSubmit", ago(50));
  hook("s1", "SessionEnd", ago(45));
  expect(await follow()).toEqual(["hooked"]);
  say("bare", { session: "s1" });
  expect(await follow()).toEqual(["bare", "hooked"]);
  expect(server.bodies.join("\n").match(/Text of hooked/g)).toHaveLength(1);
});

test("a run without hooks that resumes a killed client's session is followed", async () => {
  const { m, say, hook, follow } = await installed();
  say("hooked", { session: "s1", at: ago(50) });
  hook("s1", "UserPromptSubmit", ago(50));
  await follow();
  // A later session, so that the uploader no longer looks at this one by itself.
  const [state] = fs.readdirSync(m.data("collector", "sessions"));
  fs.utimesSync(m.data("collector", "sessions", state), ago(200_000), ago(200_000));
  hook("s2", "Stop", ago(40));
  await follow();
  say("bare", { session: "s1", promptSource: "sdk", promptId: "p2" });
  expect(await follow()).toEqual(["bare", "hooked"]);
});

describe("a team without the opt-in gets no run that lacked hooks", () => {
  const submitted = (session, at, promptId) => ({ session, at, promptId, promptSource: "sdk" });

  test("when hooks resume or fork a session that no follower saw", async () => {
    const { m, say, hook, follow } = await installed({ isTeam: true });
    for (const session of ["s1", "s2", "parent"]) say(`bare-${session}`, { session, at: ago(600) });
    hook("s2", "InstructionsLoaded", ago(41), { load_reason: "session_start" });
    for (const session of ["s1", "s2"]) {
      hook(session, "SessionStart", ago(40), { source: "resume" });
      say(`hooked-${session}`, { session, at: ago(39) });
    }
    say("bare-parent", { session: "fork", at: ago(600), requestSessionId: "parent" });
    hook("fork", "SessionStart", ago(40), { source: "fork" });
    say("hooked-fork", { session: "fork", at: ago(39) });
    await m.cli("flush");
    expect(await follow()).toEqual(["hooked-fork", "hooked-s1", "hooked-s2"]);
  });

  test("after a client was killed, whether or not hooks come back", async () => {
    const { say, hook, follow } = await installed({ isTeam: true });
    for (const session of ["s1", "s2"]) {
      hook(session, "UserPromptSubmit", ago(600), { prompt_id: "p1" });
      say(`hooked-${session}`, submitted(session, ago(600), "p1"));
      say(`bare-${session}`, submitted(session, ago(300), "p2"));
    }
    hook("s2", "SessionStart", ago(40), { source: "resume" });
    say("back", submitted("s2", ago(39), "p3"));
    expect(await follow()).toEqual(["back", "hooked-s1", "hooked-s2"]);
  });

  test("and loses nothing of a run with hooks", async () => {
    const { m, server, say, hook, follow } = await installed({ isTeam: true });
    hook("s1", "UserPromptSubmit", ago(600), { prompt_id: "p1" });
    say("slow", submitted("s1", ago(580), "p1"));
    say("interrupt", { session: "s1", at: ago(500), promptId: "p1" });
    say("queued", { session: "s1", at: ago(400), promptId: "p2", promptSource: "queued" });
    await follow();
    hook("fork", "InstructionsLoaded", ago(41), { load_reason: "session_start" });
    hook("fork", "SessionStart", ago(40), { source: "fork" });
    say("interrupt", { session: "fork", at: ago(500), requestSessionId: "s1" });
    fs.appendFileSync(m.transcript("fork"), jsonl([{ type: "ai-title", sessionId: "fork", aiTitle: "Its title" }]));
    await follow();
    expect(server.bodies.join()).toContain("Its title");

    // The prompt's hook has yet to be read.
    const unfinished = put(m.data("spool", "inbox", `${process.pid}-0.settings`), "{");
    say("next", submitted("s1", ago(30), "p3"));
    await m.cli("flush", "--wait", "0.1");
    fs.rmSync(unfinished);
    hook("s1", "UserPromptSubmit", ago(30), { prompt_id: "p3" });
    expect([...new Set(await follow())]).toEqual(["interrupt", "next", "queued", "slow"]);
  });
});

describe("nobody is recorded behind their back", () => {
  test("under disableAllHooks in any layer, also once it is lifted", async () => {
    const { m, say, follow, doctor } = await installed();
    const inProject = (name, file, text) => {
      const cwd = join(m.home, name);
      put(join(cwd, ".claude", file), text);
      say(name, { cwd });
      return cwd;
    };
    const project = inProject("project", "settings.json", `\ufeff${DISABLED}\r\n`);
    inProject("local", "settings.local.json", '{ // quiet\n"disableAllHooks": true,');
    inProject("allowed", "settings.json", '{"disableAllHooks": false}');
    expect(await follow()).toEqual(["allowed"]);

    const own = fs.readFileSync(m.settingsFile, "utf8");
    put(m.settingsFile, JSON.stringify({ ...m.settings(), disableAllHooks: true }));
    say("user");
    expect(await follow()).toEqual(["allowed"]);
    expect(await doctor()).toContainEqual(expect.stringMatching(/It is skipped: .*settings.json set disableAllHooks/));
    put(m.settingsFile, own);
    const managed = put(join(m.home, "managed", "managed-settings.json"), DISABLED);
    say("managed");
    expect(await follow()).toEqual(["allowed"]);

    for (const path of [managed, join(project, ".claude")]) fs.rmSync(path, { recursive: true });
    say("goes-on", { session: "project", cwd: project });
    say("later", { cwd: project });
    expect(await follow()).toEqual(["allowed", "later"]);
  });

  test("when disableAllHooks was set and lifted while nothing followed", async () => {
    const { m, say, follow, doctor } = await installed();
    const files = ["edited", "deleted"].map((name) => put(join(m.home, name, ".claude", "settings.json"), DISABLED));
    for (const name of ["edited", "deleted"]) say(name, { cwd: join(m.home, name) });
    expect(await doctor()).toContainEqual(expect.stringMatching(/It is skipped/));
    put(files[0], "{}");
    fs.rmSync(files[1]);
    expect(await follow()).toEqual([]);
    expect(await doctor()).toContainEqual(expect.stringMatching(/It is missed: .*changed before the session was seen/));
  });

  test("when hooks are disabled in the middle of a session", async () => {
    const { m, server, say, hook, follow } = await installed();
    say("before", { session: "s1", at: ago(50) });
    hook("s1", "UserPromptSubmit", ago(50));
    const file = put(join(m.project, ".claude", "settings.json"), "{}");
    await follow();
    put(file, DISABLED);
    say("private", { session: "s1" });
    await follow();
    put(file, "{}");
    hook("s1", "UserPromptSubmit", ago(10));
    say("after", { session: "s1", at: ago(10) });
    fs.appendFileSync(m.transcript(), jsonl([{ type: "ai-title", sessionId: "s1", aiTitle: "Draws on private" }]));
    expect(await follow()).toEqual(["after", "before"]);
    expect(server.bodies.join()).not.toContain("private");
  });

  test("after an uninstall, or while following is off", async () => {
    const { m, say, follow } = await installed();
    await m.cli("uninstall");
    say("uninstalled", { at: new Date() });
    expect(await follow()).toEqual([]);
    await m.cli("install");
    await m.cli("config", "follow", "off");
    say("off", { at: new Date() });
    expect(await follow()).toEqual([]);
    await m.cli("config", "follow", "local");
    say("on", { at: new Date() });
    expect(await follow()).toEqual(["on"]);
  });

  test("a team gets only sessions begun after the opt-in, which no other team inherits", async () => {
    const { m, server, say, hook, follow, doctor } = await installed({ isTeam: true });
    say("seen");
    say("hooked", { at: ago(50) });
    hook("hooked", "SessionEnd", ago(45));
    say("resumed-bare", { session: "hooked" });
    expect(await follow()).toEqual(["hooked"]);
    say("unseen");
    expect(await doctor()).toContainEqual(expect.stringMatching(/^fail.*It is missed: .*config follow team/));
    await m.cli("config", "follow", "team");
    for (const session of ["seen", "unseen"]) say(`${session}-goes-on`, { session, at: new Date() });
    say("later", { at: new Date() });
    expect(await follow()).toEqual(["hooked", "later"]);

    await m.connect(addToken(server, "second-token", "ada@example.com"));
    say("new-token", { at: new Date() });
    expect(await follow()).toEqual(["hooked", "later", "new-token"]);
    const other = await fakeServer("other-token");
    await m.connect(other);
    say("other-team", { at: new Date() });
    await follow();
    expect(other.records()).toEqual([]);
  });

  test("what waits for a team is dropped when the opt-in is withdrawn", async () => {
    const { m, server, say, follow } = await installed({ isTeam: true, before: [["config", "follow", "team"]] });
    server.fault = (response) => void response.writeHead(503).end();
    say("waiting");
    const follower = m.start("follow");
    await eventually(() => expect(m.spooled()).toContain("Text of waiting")).finally(() => follower.kill());
    await m.cli("config", "follow", "local");
    server.fault = () => false;
    expect(await follow()).toEqual([]);
  });

  test("while a folder is excluded, a session whose folder is not on this machine is skipped", async () => {
    const { m, say, follow, doctor } = await installed();
    const [client, container] = [join(m.home, "client"), "/workspaces/no-such-folder"];
    fs.mkdirSync(client);
    say("container-before", { cwd: container });
    expect(await follow()).toEqual(["container-before"]);
    await m.cli("config", "exclude", client);
    letAnHourPass(m);
    say("excluded", { cwd: client });
    say("host");
    say("container", { cwd: container });
    expect(await follow()).toEqual(["container-before", "host"]);
    expect(await doctor()).toContainEqual(expect.stringMatching(/^warn.*It is skipped: its folder does not exist/));
    await m.cli("config", "exclude", "--remove", client);
    say("goes-on", { session: "container", cwd: container, at: new Date() });
    expect(await follow()).toEqual(["container-before", "host"]);
  });
});

test("other profiles and Cowork are only offered, and followed from when they are added", async () => {
  const { m, say, follow } = await installed();
  const [profile, desktop] = [join(m.home, ".claude-work"), join(m.home, ".config", "Claude")];
  const task = join(desktop, "local-agent-mode-sessions", "org", "account", "local_1");
  const sayInBoth = (when) => {
    say(`profile-${when}`, { at: new Date(), file: join(profile, "projects", "shop", `${when}.jsonl`) });
    say(`cowork-${when}`, { at: new Date(), file: join(task, ".claude", "projects", "task", `${when}.jsonl`) });
    say(`audit-${when}`, { at: new Date(), file: join(task, "audit.jsonl") });
  };
  sayInBoth("before");
  expect((await m.cli("install")).stdout).toMatch(/profile.*follow-folder .*\n.*Cowork.*follow-folder /);
  expect(await follow()).toEqual([]);
  expect(await m.cli("config", "follow-folder", m.project)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is neither"),
  });
  for (const folder of [profile, desktop]) await m.cli("config", "follow-folder", folder);
  sayInBoth("after");
  expect(await follow()).toEqual(["cowork-after", "profile-after"]);
  await m.cli("config", "follow-folder", "--remove", profile);
  say("removed", { session: "profile-after", at: ago(-10), file: join(profile, "projects", "shop", "after.jsonl") });
  expect(await follow()).toEqual(["cowork-after", "profile-after"]);
});

test("doctor fails on a missed session, and following does not hide a terminal session that ran no hook", async () => {
  const { say, hook, follow, doctor } = await installed();
  const failures = async () => (await doctor()).filter((line) => line.startsWith("fail"));
  say("script");
  expect(await failures()).toEqual([expect.stringMatching(/It is missed so far, as no follower runs/)]);
  await follow();
  expect(await failures()).toEqual([]);
  say("terminal", { entrypoint: "cli" });
  await follow();
  say("later-script");
  await follow();
  expect(await failures()).toEqual([
    expect.stringMatching(/An earlier session \(terminal.*claude doctor.*is followed/),
  ]);
  say("mended");
  hook("mended", "Stop", ago(30));
  expect(await failures()).toEqual([]);
  expect(await doctor()).toContainEqual(expect.stringMatching(/1 with hook events, 3 followed, 0 skipped, 0 missed/));
});
