import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { fakeServer } from "../testing/fake-server";
import { jsonl, machine, put } from "../testing/machine";
import { flush, saidTo, turn } from "../testing/turns";

const SECRET = `sk-ant-api03-${"a1B2".repeat(20)}`;

async function connected() {
  const [m, server] = [machine(), await fakeServer()];
  await m.connect(server);
  const subagent = (id) => m.transcript().replace(".jsonl", `/subagents/agent-${id}.jsonl`);
  return { m, server, subagent, client: join(m.home, "client") };
}

describe("settings of the moment", () => {
  test.each([
    ["an exclusion", (m) => ["exclude", m.project], (m) => ["exclude", "--remove", m.project]],
    ["the metadata level", () => ["capture", "metadata"], () => ["capture", "full"]],
    ["a pattern", () => ["redact", "hush-\\d"], () => ["redact", "--remove", "hush-\\d"]],
  ])("%s that is lifted still holds for its time, also in an import", async (_name, limit, lift) => {
    const { m, server } = await connected();
    turn(m, "before");
    await flush(m);
    await m.cli("config", ...limit(m));
    turn(m, "hush-1", { id: "u1" });
    await flush(m);
    turn(m, "hush-2", { id: "u2" });
    await m.cli("config", ...lift(m));
    turn(m, "after");
    fs.appendFileSync(m.transcript(), jsonl([{ type: "ai-title", aiTitle: "hush-3", sessionId: "s1" }]));
    await flush(m);
    await m.cli("import", "--again");
    expect(server.bodies.join()).not.toContain("hush-");
    expect(server.bodies.join()).toContain("Text of after");
    expect(saidTo(server).hooks).toEqual(expect.arrayContaining(["before", "after"]));
  });

  test("a stricter one holds for what waited through it, while an import can send what came before it", async () => {
    const { m, server } = await connected();
    await server.stop();
    turn(m, "waiting");
    await flush(m);
    await m.cli("config", "exclude", m.project);
    await m.cli("config", "exclude", "--remove", m.project);
    await server.start();
    expect([(await flush(m)).code, server.records()]).toEqual([0, []]);
    await m.cli("import");
    expect(saidTo(server).rows).toEqual(["waiting"]);
  });

  test("an edit of the file by hand counts from when it was made", async () => {
    const { m, server } = await connected();
    await m.cli("config", "exclude", m.project);
    turn(m, "excluded");
    await m.cli("--version");
    put(m.data("collector.json"), "{}");
    turn(m, "after");
    await flush(m);
    expect(saidTo(server)).toEqual({ hooks: ["after"], rows: ["after"] });
  });

  test("an import of history obeys the present level and patterns", async () => {
    const { m, server } = await connected();
    turn(m, "ACME-1 TEAM-2", { id: "u1", hasHook: false, at: new Date("2020-01-01") });
    await m.cli("config", "redact", "ACME-\\d");
    server.policy.patterns = ["TEAM-\\d"];
    await m.cli("import");
    await m.cli("config", "capture", "metadata");
    await m.cli("import");
    expect(server.bodies.map((body) => /Text of[^"]*/.exec(body)?.[0])).toEqual([
      "Text of [REDACTED] [REDACTED]",
      undefined,
    ]);
  });
});

describe("a session that enters an excluded folder", () => {
  function visit({ m, client, subagent }, hasHook) {
    turn(m, "before", { hasHook });
    turn(m, "early-subagent", { hasHook: false, file: subagent("a1") });
    turn(m, "inside", { hasHook, cwd: client });
    turn(m, "back", { hasHook });
    turn(m, "late-subagent", { hasHook: false, file: subagent("a2") });
    put(subagent("a2").replace(".jsonl", ".meta.json"), '{"description": "late-subagent"}');
  }
  const expectOnlyEarlier = (server) => {
    expect(saidTo(server).rows.sort()).toEqual(["before", "early-subagent"]);
    expect(server.bodies.join()).not.toMatch(/inside|back|late-subagent/);
  };

  test.each([
    ["everything", () => []],
    ["a subagent's file, then the rest", ({ subagent }) => [subagent("a2")]],
  ])("is imported up to then, with its subagents, on importing %s", async (_name, paths) => {
    const setup = await connected();
    visit(setup, false);
    turn(setup.m, "late-subagent-beside", { hasHook: false, file: setup.m.transcript("agent-a3") });
    await setup.m.cli("config", "exclude", setup.client);
    expect((await setup.m.cli("import", ...paths(setup))).stdout).toContain("from excluded folders");
    await setup.m.cli("import");
    expectOnlyEarlier(setup.server);
  });

  test.each([
    ["its hooks", true],
    ["its transcript alone, as when it is resumed", false],
  ])(
    "is sent up to then if the folder is excluded while it waits, and %s told of the visit",
    async (_name, hasHook) => {
      const setup = await connected();
      const { m, server, client } = setup;
      await server.stop();
      visit(setup, hasHook);
      turn(m, "back-again");
      await flush(m);
      fs.rmSync(join(m.home, ".claude", "projects"), { recursive: true });
      await m.cli("config", "exclude", client);
      await server.start();
      expect((await flush(m)).code).toBe(0);
      expectOnlyEarlier(server);
    },
  );

  test("before it was connected sends no event when it is resumed elsewhere", async () => {
    const [m, server] = [machine(), await fakeServer()];
    turn(m, "inside", { hasHook: false, cwd: join(m.home, "client") });
    await m.connect(server);
    await m.cli("config", "exclude", join(m.home, "client"));
    turn(m, "resumed");
    await flush(m);
    expect(server.records()).toEqual([]);
  });

  test("by way of a subagent sends nothing after that", async () => {
    const { m, server, client, subagent } = await connected();
    await m.cli("config", "exclude", client);
    turn(m, "before");
    turn(m, "inside", { hasHook: false, cwd: client, file: subagent("a1") });
    turn(m, "back");
    await flush(m);
    await m.cli("import");
    expect(saidTo(server)).toEqual({ hooks: ["before"], rows: ["before"] });
  });

  test("sends nothing after that although the clock is then set back", async () => {
    const { m, server, client } = await connected();
    await m.cli("config", "exclude", client);
    turn(m, "inside", { cwd: client });
    await flush(m);
    turn(m, "back", { at: new Date(Date.now() - 3_600_000) });
    await flush(m);
    expect(server.records()).toEqual([]);
  });
});

describe("a fork", () => {
  const rowsIn = (file) =>
    fs
      .readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  /** As Claude Code does it: the copies keep their ids and times, and take the fork's session and folder. */
  async function fork(m, parent, marks) {
    await sleep(50);
    const copies = rowsIn(parent).map((row) => ({ ...row, sessionId: "s1", cwd: m.project, ...marks }));
    put(m.transcript(), jsonl(copies));
    turn(m, "forked");
    await sleep(50);
  }
  const say = (m, file, word, cwd = m.project) => {
    if (!fs.existsSync(file)) put(file, "");
    fs.appendFileSync(file, jsonl([m.row(word, { sessionId: "s0", cwd })]));
  };

  test.each([
    ["names its parent", "shop", { requestSessionId: "s0" }],
    ["names a parent in another project", "other", { forkedFrom: { sessionId: "s0" } }],
    ["does not name its parent", "shop", {}],
  ])("that %s sends nothing from after the parent entered an excluded folder", async (_name, project, marks) => {
    const { m, server, client } = await connected();
    await m.cli("config", "exclude", client);
    const parent = join(m.home, ".claude", "projects", project, "s0.jsonl");
    say(m, parent, "before");
    await sleep(5);
    say(m, parent, "inside", client);
    await fork(m, parent, marks);
    await flush(m);
    await m.cli("import");
    expect(saidTo(server).rows).toContain("before");
    expect(server.bodies.join()).not.toMatch(/inside|forked"/);
  });

  test("that begins with a compaction sends nothing if its parent had been in an excluded folder", async () => {
    const { m, server, client } = await connected();
    await m.cli("config", "exclude", client);
    say(m, m.transcript("s0"), "inside", client);
    const compaction = [m.row("boundary", { type: "system", subtype: "compact_boundary" }), m.row("summary")];
    fs.appendFileSync(m.transcript("s0"), jsonl(compaction.map((row) => ({ ...row, sessionId: "s0" }))));
    put(m.transcript(), jsonl(compaction));
    // A file's time can be rounded down to the millisecond before.
    await sleep(5);
    turn(m, "forked");
    await flush(m);
    await m.cli("import");
    expect(server.records()).toEqual([]);
  });

  test("sends no first prompt whose hook comes before its transcript", async () => {
    const { m, server, client } = await connected();
    await m.cli("config", "exclude", client);
    say(m, m.transcript("s0"), "inside", client);
    m.leave("1-0.settings", { hook_event_name: "SessionStart", source: "fork" });
    await flush(m);
    const prompt = m.leave("2-0.settings", { hook_event_name: "UserPromptSubmit", prompt: "forked" });
    // However long the collector takes to start, the event is still new to it.
    const soon = new Date(Date.now() + 30_000);
    fs.utimesSync(prompt, soon, soon);
    put(m.transcript(), jsonl([{ type: "mode", sessionId: "s1" }]));
    const flushed = flush(m);
    await sleep(1500);
    put(m.transcript(), jsonl([m.row("inside", { requestSessionId: "s0" })]));
    await flushed;
    expect(server.bodies.join()).not.toMatch(/inside|forked"/);
  });

  test("is sent if its parent enters an excluded folder only afterwards", async () => {
    const { m, server, client } = await connected();
    await m.cli("config", "exclude", client);
    say(m, m.transcript("s0"), "before");
    await fork(m, m.transcript("s0"), { requestSessionId: "s0" });
    say(m, m.transcript("s0"), "inside", client);
    turn(m, "later");
    await flush(m);
    expect(saidTo(server).rows).toEqual(["before", "forked", "later"]);
  });
});

describe("a cut event that is set aside", () => {
  const cut = (m, fields) => JSON.stringify(m.payload(fields)).slice(0, -40);
  const prompt = `readable ${SECRET} ACME-1 TEAM-2 ${"ghp_".padEnd(50, "Zq9")}`;
  const setAside = (m, text) => put(m.data("spool", "inbox", "4000000000-0.settings"), text) && flush(m);

  test("is masked, and loses its content when its folder is excluded later", async () => {
    const { m, server } = await connected();
    server.policy.patterns = ["TEAM-\\d"];
    await m.cli("config", "redact", "ACME-\\d");
    await flush(m);
    expect((await setAside(m, cut(m, { prompt }))).stderr).toContain("Set aside 1 event");
    expect(m.spooled()).toContain("readable [REDACTED] [REDACTED] [REDACTED]");
    expect(m.spooled()).not.toMatch(/a1B2|ghp_/);
    await m.cli("config", "exclude", m.project);
    expect(m.spooled()).not.toContain("readable");
  });

  test.each([
    ["it is from an excluded folder", (m) => cut(m, { prompt, cwd: join(m.home, "client", "src") })],
    ["it does not tell its folder", (m) => cut(m, { prompt, cwd: undefined })],
    ["it is no JSON at all", () => prompt],
  ])("is only counted if %s", async (_name, text) => {
    const { m, client } = await connected();
    await m.cli("config", "exclude", client);
    expect((await setAside(m, text(m))).stderr).toContain("Set aside 1 event");
    expect(m.spooled()).not.toContain("readable");
  });

  test("by 0.2.0 is masked on upgrade", async () => {
    const { m } = await connected();
    put(m.data("spool", "set-aside", "unreadable", "1-2-0.settings"), cut(m, { prompt }));
    await m.cli("install");
    expect(m.spooled()).toContain("readable [REDACTED]");
    expect(m.spooled()).not.toContain("a1B2");
  });
});
