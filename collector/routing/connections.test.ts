import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { shortHash } from "../identity";
import { fakeServer } from "../testing/fake-server";
import { eventually, jsonl, machine, put } from "../testing/machine";
import { addToken, flush, saidTo, turn } from "../testing/turns";

async function twoTeams() {
  const [m, a, b] = [machine(), await fakeServer("token-a"), await fakeServer("token-b")];
  await m.connect(a);
  return { m, a, b };
}

describe("another team", () => {
  test.each([
    ["the outbox", (m) => flush(m)],
    ["the inbox and the transcript", () => {}],
  ])("gets nothing of what waits in %s, and the first gets it on return", async (_name, wait) => {
    const { m, a, b } = await twoTeams();
    await a.stop();
    turn(m, "for-a");
    await wait(m);
    expect((await m.connect(b)).stdout).toContain(`unsent records for ada@example.com at ${a.url}`);
    turn(m, "for-b");
    expect(await flush(m)).toMatchObject({ code: 0, stderr: expect.stringContaining(a.url) });
    expect((await m.cli("doctor")).stdout).toMatch(/warn +Spool +Kept 3 unsent records for ada/);
    expect(b.heartbeats.map(({ backlog }) => backlog)).not.toContain(3);

    await a.start();
    await m.connect(a);
    turn(m, "for-a-again");
    await flush(m);
    expect([saidTo(a), saidTo(b)]).toEqual([
      { hooks: ["for-a", "for-a-again"], rows: ["for-a", "for-a-again"] },
      { hooks: ["for-b"], rows: ["for-b"] },
    ]);
  });

  test("is not the first because it took over its address, or takes the same token", async () => {
    const { m, a, b } = await twoTeams();
    await a.stop();
    turn(m, "for-a");
    Object.assign(b, { tokens: ["token-a"], people: null });
    await m.connect(b);
    await flush(m);
    await b.stop();
    Object.assign(b, { tokens: ["token-b"], people: { "token-b": "ada@example.com" } });
    await b.start(Number(new URL(a.url).port));
    await m.connect(b);
    await flush(m);
    expect(b.records()).toEqual([]);
  });

  test("gets the session's settings, but no title or total that draws on the first team's turns", async () => {
    const { m, a, b } = await twoTeams();
    turn(m, "for-a");
    await m.connect(b);
    turn(m, "for-b");
    fs.appendFileSync(m.transcript(), jsonl([{ type: "ai-title", aiTitle: "About for-a", sessionId: "s1" }]));
    await flush(m);
    expect(b.bodies.join()).not.toContain("for-a");
    for (const server of [a, b]) expect(server.records("collector")).toMatchObject([{ payload: { type: "settings" } }]);
  });

  test("gets no row that was written late, and its policy does not reach that row", async () => {
    const { m, a, b } = await twoTeams();
    turn(m, "for-a");
    const late = m.row("late");
    b.policy.capture = "metadata";
    await m.connect(b);
    fs.appendFileSync(m.transcript(), jsonl([late]));
    await flush(m);
    await m.connect(a);
    await flush(m);
    expect([saidTo(a).rows, b.records()]).toEqual([["for-a", "late"], []]);
  });

  test("gets nothing of the conversation that a fork copies, or that is written again", async () => {
    const { m, b } = await twoTeams();
    const copies = [m.row("parent1", { parentUuid: null }), m.row("parent2", { parentUuid: "parent1" })];
    await m.connect(b);
    const queued = { type: "queue-operation", sessionId: "s1", timestamp: new Date().toISOString() };
    put(m.transcript(), jsonl([queued, ...copies]));
    turn(m, "fork");
    fs.appendFileSync(m.transcript(), jsonl(copies));
    await flush(m);
    expect(saidTo(b).rows).toEqual(["fork"]);
  });

  test("gets history by `import` alone", async () => {
    const { m, b } = await twoTeams();
    turn(m, "for-a");
    await m.connect(b);
    await m.cli("import");
    expect(saidTo(b)).toEqual({ hooks: [], rows: ["for-a"] });
  });
});

describe("after a token is revoked", () => {
  async function revoked() {
    const { m, a } = await twoTeams();
    a.tokens = [];
    turn(m, "adas");
    await flush(m);
    return { m, a };
  }
  const ADAS = { hooks: ["adas"], rows: ["adas"] };

  test("what waits does not become another person's, and goes with a new token of its own person", async () => {
    const { m, a } = await revoked();
    const { stdout } = await m.connect(addToken(a, "bos", "bo@example.com"));
    expect(stdout).toContain(`go to ${a.url} as bo@example.com`);
    expect(stdout).toContain(`Kept 3 unsent records for ada@example.com at ${a.url}`);
    await flush(m);
    expect(a.records()).toEqual([]);

    expect((await m.connect(addToken(a, "adas-new", "ada@example.com"))).stdout).not.toContain("Kept");
    await eventually(() => expect(saidTo(a)).toEqual(ADAS));
  });

  test.each([
    ["ada@example.com", ADAS],
    ["bo@example.com", { hooks: [], rows: [] }],
  ])("a token of %s that is installed during an outage is judged once the server answers", async (person, said) => {
    const { m, a } = await revoked();
    await a.stop();
    expect((await m.connect(addToken(a, "new", person))).stdout).toContain("sent once the server answers");
    expect((await flush(m)).code).toBe(1);
    await a.start();
    expect([(await flush(m)).code, saidTo(a)]).toEqual([0, said]);
  });

  test("what waits follows its server to a new address", async () => {
    const { m, a } = await revoked();
    await a.stop();
    await a.start(0);
    await m.connect(addToken(a, "new", "ada@example.com"));
    await eventually(() => expect(saidTo(a)).toEqual(ADAS));
  });

  test("it waits for as long as the server is too old to say whose the new token is", async () => {
    const { m, a } = await revoked();
    const { people } = addToken(a, "new", "ada@example.com");
    a.people = null;
    expect((await m.connect(a)).stdout).toContain("sent once the server is upgraded");
    await flush(m);
    expect(a.records()).toEqual([]);
    a.people = people;
    await flush(m);
    expect(saidTo(a)).toEqual(ADAS);
  });

  test("a plain install still upgrades, and says what is wrong", async () => {
    const { m } = await revoked();
    expect(await m.cli("install")).toMatchObject({ code: 0, stdout: expect.stringContaining("new ingest token") });
  });
});

describe("a session that goes on after reconnecting", () => {
  const wrapped = (m, word) => m.pipe(JSON.stringify(m.payload()), "wrap", "--", "echo", word);

  test.each([
    ["a team", (m, a) => m.connect(a)],
    ["the local server", (m) => m.cli("install", "--local")],
  ])("sends %s no turn or wrapped hook from while Hookscope was uninstalled", async (_name, install) => {
    const [m, a] = [machine(), await fakeServer()];
    m.runLocally(a);
    await install(m, a);
    turn(m, "before");
    await m.cli("uninstall");
    turn(m, "unrecorded", { hasHook: false });
    await wrapped(m, "unrecorded");
    await install(m, a);
    turn(m, "after");
    await wrapped(m, "wrapped-after");
    await flush(m);
    expect(saidTo(a)).toEqual({ hooks: ["before", "after"], rows: ["before", "after"] });
    expect(a.bodies.join()).toContain("wrapped-after");
    expect(a.bodies.join() + m.spooled()).not.toContain("unrecorded");
  });

  test("sends no turn from while Hookscope was installed only for another CLAUDE_CONFIG_DIR", async () => {
    const { m, a } = await twoTeams();
    m.env.CLAUDE_CONFIG_DIR = join(m.home, "other");
    await m.cli("install");
    m.env.CLAUDE_CONFIG_DIR = undefined;
    await m.cli("uninstall");
    turn(m, "unrecorded", { hasHook: false });
    await m.cli("install");
    turn(m, "after");
    await flush(m);
    expect(saidTo(a).rows).toEqual(["after"]);
  });

  test("sends no turn from before Hookscope was first installed for its CLAUDE_CONFIG_DIR", async () => {
    const [m, a] = [machine(), await fakeServer()];
    m.env.CLAUDE_CONFIG_DIR = join(m.home, "other");
    await m.connect(a);
    m.env.CLAUDE_CONFIG_DIR = undefined;
    turn(m, "unrecorded", { hasHook: false });
    await m.cli("install");
    turn(m, "after");
    await flush(m);
    expect(saidTo(a).rows).toEqual(["after"]);
  });

  test("sends the team no turn from while it was local, nor the reverse", async () => {
    const { m, a, b: local } = await twoTeams();
    m.runLocally(local);
    local.tokens = [fs.readFileSync(m.data("ingest-token"), "utf8")];
    turn(m, "team1");
    await m.cli("install", "--local");
    turn(m, "local");
    await m.connect(a);
    turn(m, "team2");
    await flush(m);
    expect([saidTo(a).rows, saidTo(local).rows]).toEqual([["team1", "team2"], ["local"]]);
    expect([saidTo(a).hooks, saidTo(local).hooks]).toEqual([["team1", "team2"], ["local"]]);
  });
});

describe("install without --url", () => {
  test("keeps the team, its telemetry and a session that is under way", async () => {
    const { m, a } = await twoTeams();
    const settings = m.settings();
    turn(m, "before", { hasHook: false });
    expect((await m.cli("install")).stdout).toContain(`New sessions go to ${a.url}`);
    turn(m, "after");
    await flush(m);
    expect([saidTo(a).rows, m.settings()]).toEqual([["before", "after"], settings]);
  });

  test("does not go local for a damaged connection, and --local cannot be given with a team", async () => {
    const { m, a } = await twoTeams();
    expect((await m.connect(a, "--local")).stderr).toContain("cannot be used with");
    turn(m, "for-a");
    put(m.data("connection.json"), "{");
    expect(await m.cli("install")).toMatchObject({ code: 1, stderr: expect.stringContaining("connection.json") });
    expect((await m.cli("install", "--local")).stdout).toContain(`unsent records for ada@example.com at ${a.url}`);
  });
});

describe("the plugin", () => {
  async function writePlugin(m, server) {
    const connection = server ? ["--url", server.url, "--token", server.tokens[0]] : [];
    await m.cli("plugin", join(m.home, "plugin"), ...connection);
    return () => m.shell(`'${process.execPath}' "$HOME/plugin/collector/collector.cjs" flush --wait 0.1`);
  }

  test("of another team takes nothing that waits, and the person's choice of --local stands", async () => {
    const [m, a, b] = [machine(), await fakeServer("token-a"), await fakeServer("token-b")];
    await a.stop();
    for (const [server, word] of [
      [a, "for-a"],
      [b, "for-b"],
    ]) {
      const flushByPlugin = await writePlugin(m, server);
      turn(m, word, { via: "plugin" });
      await flushByPlugin();
    }
    await m.cli("install", "--local", "--plugin");
    turn(m, "local", { via: "plugin" });
    await (await writePlugin(m, b))();
    expect(saidTo(b)).toEqual({ hooks: ["for-b"], rows: ["for-b"] });
    await a.start();
    await m.connect(a);
    await eventually(() => expect(saidTo(a)).toEqual({ hooks: ["for-a"], rows: ["for-a"] }));
  });

  test("gives way to a person's own token", async () => {
    const { m, a, b } = await twoTeams();
    turn(m, "own", { via: "plugin" });
    await (await writePlugin(m, b))();
    expect([saidTo(a).hooks, b.records()]).toEqual([["own"], []]);
  });

  test("goes on recording for the local server after an uninstall", async () => {
    const [m, local] = [machine(), await fakeServer()];
    m.runLocally(local);
    await m.cli("install");
    await m.cli("uninstall");
    turn(m, "later", { via: "plugin" });
    await flush(m);
    expect(saidTo(local)).toEqual({ hooks: ["later"], rows: ["later"] });
  });
});

describe("a clock that is set back to before the install", () => {
  const hourAgo = () => new Date(Date.now() - 3_600_000);

  test.each([
    ["under way", (m) => turn(m, "first"), ["first", "second"]],
    ["new", () => {}, ["second"]],
  ])("costs a session that is %s no row, and gives away no history", async (_name, begin, words) => {
    const [m, a] = [machine(), await fakeServer()];
    turn(m, "history", { hasHook: false, at: new Date(Date.now() - 7_200_000) });
    await m.connect(a);
    begin(m);
    await flush(m);
    turn(m, "second", { at: hourAgo() });
    await flush(m);
    expect(saidTo(a)).toEqual({ hooks: words, rows: words });
  });

  test("costs no row that comes without an event", async () => {
    const { m, a } = await twoTeams();
    turn(m, "first");
    await flush(m);
    turn(m, "second", { hasHook: false, at: hourAgo() });
    await flush(m);
    expect(saidTo(a).rows).toEqual(["first", "second"]);
  });
});

describe("what 0.2.0 left waiting for a team", () => {
  function earlierHome(server, { isConnected }) {
    const m = machine();
    const line = { id: "1", at: new Date().toISOString(), payload: m.payload({ prompt: "waiting" }) };
    const body = jsonl([{ line, folder: m.project }]);
    put(m.data("spool", "outbox-team", `1-a-1-${Buffer.byteLength(body)}.ndjson`), body);
    const session = { id: "s1", projectDir: m.project, transcript: m.transcript(), sinceMs: 1000, cursors: {} };
    put(m.data("collector", "sessions", shortHash(server.url), `${shortHash("s1")}.json`), JSON.stringify(session));
    const connection = { url: server.url, token: server.tokens[0], sinceMs: 1000 };
    if (isConnected) put(m.data("connection.json"), JSON.stringify(connection));
    return m;
  }

  test("goes with its person's new token, with the rows not yet read, and to nobody else", async () => {
    const [a, b] = [await fakeServer("token-a"), await fakeServer("token-b")];
    const m = earlierHome(a, { isConnected: true });
    turn(m, "unread", { hasHook: false });
    for (const server of [addToken(a, "bos", "bo@example.com"), b]) {
      await m.connect(server);
      await flush(m);
      expect(server.records()).toEqual([]);
    }
    await m.connect(addToken(a, "adas-new", "ada@example.com"));
    await eventually(() => expect(saidTo(a)).toEqual({ hooks: ["waiting"], rows: ["unread"] }));
  });

  test("goes to that team's address alone if its token had been deleted", async () => {
    const [a, b] = [await fakeServer("token-a"), await fakeServer("token-b")];
    const m = earlierHome(a, { isConnected: false });
    expect((await m.connect(b)).stdout).toContain("Kept 1 unsent record for a team's server");
    await flush(m);
    await m.connect(a);
    await flush(m);
    expect([saidTo(a).hooks, b.records()]).toEqual([["waiting"], []]);
  });
});
