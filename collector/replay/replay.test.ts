import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { bundle, eventually, jsonl, machine, put } from "../testing/machine";
import { movePaths } from "./input";
import { verdictAfter } from "./judge";

const RAN = { verdict: "allowed", isCertain: true, by: null, hookEvent: null, hook: null, hasAskRule: false };
const blockedBy = (by, hookEvent = null) => ({ ...RAN, verdict: "blocked", by, hookEvent });
const call = (command, more = {}) => ({
  session_id: "s1",
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
  tool_use_id: "t1",
  ...more,
});
const GUARD = ["sh", "-c", "! grep -q push || exit 2"];

test.each([
  ["allowed", blockedBy("hook", "PreToolUse"), "allowed"],
  ["crashed", blockedBy("hook", "PreToolUse"), "allowed"],
  ["allowed", blockedBy("hook", "tool.call"), "blocked"],
  ["approved", blockedBy("rule"), "blocked"],
  ["asked", blockedBy("rule"), "blocked"],
  ["allowed", blockedBy("user"), "blocked"],
  ["approved", blockedBy("user"), "allowed"],
  ["approved", { ...blockedBy("user"), hasAskRule: true }, "blocked"],
  ["asked", blockedBy("mode"), "blocked"],
  ["asked", blockedBy("classifier"), "asked"],
  ["allowed", { ...RAN, verdict: "asked" }, "asked"],
  ["approved", { ...RAN, verdict: "asked" }, "allowed"],
])("a PreToolUse run that %s, after %j, leaves the call %s", (result, was, now) => {
  expect(verdictAfter("PreToolUse", result, was)).toBe(now);
});

test("moving paths leaves other folders alone", () => {
  expect(movePaths({ a: ["cat /w/a+b/x /w/a+b2 /old/w/a+b", "/w/a+b"] }, "/w/a+b", "/$&")).toEqual({
    a: ["cat /$&/x /w/a+b2 /old/w/a+b", "/$&"],
  });
});

describe("from a server", () => {
  async function serving(events) {
    const ada = machine();
    const queries = [];
    const server = createServer((request, response) => {
      const { pathname, searchParams } = new URL(request.url, "http://localhost");
      const answers = { "/api/v1/me": { personId: "ada" }, "/api/v1/facets": { items: [{ value: "shop" }] } };
      if (pathname === "/api/v1/events") queries.push(Object.fromEntries(searchParams));
      const items = events(ada).map((event, index) => ({
        ...{ id: `e${index}`, at: "2027-01-02T09:00:00.000Z", sessionId: "s1", personId: "ada", outcome: RAN },
        ...event,
      }));
      const rest = { items: pathname === "/api/v1/events" ? items : [], nextCursor: null, mistakes: [] };
      response.end(JSON.stringify(answers[pathname] ?? rest));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close());
    ada.env.HOOKSCOPE_READ_TOKEN = "read-token";
    const url = `http://127.0.0.1:${server.address().port}`;
    return { ada, queries, replay: (...args) => ada.cli("replay", "--url", url, "--event", "PreToolUse", ...args) };
  }

  test("takes your own inputs of this project as the client gave them, and says which are not whole", async () => {
    const edit = call("", { tool_response: { filePath: "[REDACTED]" } });
    const { ada, queries, replay } = await serving(() => [
      { payload: call("git push $(touch ran)") },
      { payload: call("git push $(touch ran)"), id: "http-1" },
      { payload: { ...edit, tool_response: { ...edit.tool_response, lineCounts: { added: 1, removed: 0 } } } },
      { payload: call(undefined), metadataOnly: true },
      { payload: null, expired: true },
    ]);
    const script = "tee -a given | grep -q push && exit 2; exit 0";
    const { code, stdout, stderr } = await replay("--json", "--jobs", "1", "--", "sh", "-c", script);
    expect([code, queries]).toMatchObject([0, [{ person: "ada", project: "shop", limit: "500" }]]);
    expect(JSON.parse(stdout)).toMatchObject({
      ...{ runs: 2, blocked: 1, failed: 0, masked: 1, expired: 1, withoutContent: 1 },
      changed: [{ sessionId: "s1", toolUseId: "t1", was: "allowed", now: "blocked" }],
    });
    expect(stderr).toMatch(/on 2 PreToolUse inputs.*Masked: 1.*Expired: 1.*side effects/s);
    expect(readFileSync(join(ada.project, "given"), "utf8")).toBe(jsonl([call("git push $(touch ran)"), edit]));
    expect(existsSync(join(ada.project, "ran"))).toBe(false);
  });

  test("lists each run once: changes, then feedback, and a few of the failures", async () => {
    const { replay } = await serving(() => [
      ...["a", "b", "c", "d", "e"].map((name) => ({ payload: call(name), summary: name })),
      { payload: call("git push"), summary: "git push", outcome: blockedBy("hook", "PreToolUse") },
    ]);
    const broken = (await replay("--", "./missing.sh")).stdout;
    expect(broken).toMatch(/now allowed: 1.*Crashed, besides those above: 5.*and 2 more.*"onFailure": "block"/s);
    expect(broken.match(/git push/g)).toHaveLength(1);
    expect((await replay("--", ...GUARD)).stdout).toMatch(/No verdict changes.*blocks 1 action that had been blocked/s);
    const linter = ["--event", "PostToolUse", "--", "sh", "-c", `! grep -q '"c"' || { echo Untidy >&2; exit 2; }`];
    expect((await replay(...linter)).stdout).toMatch(/Gave feedback: 1\s+Bash +c\s+Now: Untidy/);
    expect(JSON.parse((await replay("--json", ...linter)).stdout).feedback).toMatchObject([{ summary: "c" }]);
  });

  test("only your own record chooses CLAUDE_PROJECT_DIR", async () => {
    const { ada, replay } = await serving(({ home }) =>
      ["ada", "bo"].map((personId) => ({ personId, projectDir: home, payload: call(`cat ${home}/a`) })),
    );
    const reasons = async (...flags) => {
      const script = 'echo "$CLAUDE_PROJECT_DIR" $(grep -cF "$CLAUDE_PROJECT_DIR/a") >&2; exit 2';
      return JSON.parse((await replay("--json", ...flags, "--", "sh", "-c", script)).stdout).changed.map(
        (one) => one.reason,
      );
    };
    expect(await reasons()).toEqual([`${ada.home} 1`, `${ada.project} 0`]);
    expect(await reasons("--move-paths")).toEqual([`${ada.project} 1`, `${ada.project} 1`]);
  });

  test("a saved set passes in another checkout, and fails once the hook changes or breaks", async () => {
    const { ada, replay } = await serving(({ project }) =>
      [`cat ${project}/a`, "cat /etc/hosts"].map((command) => ({ projectDir: project, payload: call(command) })),
    );
    const guard = ["sh", "-c", 'grep -qF "$CLAUDE_PROJECT_DIR/" || exit 2'];
    const set = join(ada.home, "set.jsonl");
    expect((await replay("--save", set, "--", ...guard)).stderr).toContain("source code");
    const ci = machine();
    const check = (...command) => ci.cli("replay", "--check", set, "--", ...command);
    expect(await check(...guard)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/1 allowed, 0 asked, 1 blocked/),
    });
    expect(await check("true")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/Was blocked, now allowed: 1.*set.jsonl:2/s),
    });
    expect((await check("./missing.sh")).stdout).toMatch(/Was allowed, now crashed: 1.*Exit code 127/s);
  });
});

describe("with a test set", () => {
  const SET = jsonl([
    { verdict: "blocked", input: call("git push") },
    { verdict: "allowed", input: call("ls") },
  ]);
  const withSet = (text = SET) => {
    const ada = machine();
    put(join(ada.project, "set.jsonl"), text);
    return ada;
  };

  test.each([
    ["a BOM, CRLF and blank lines", `\uFEFF\r\n${SET.replaceAll("\n", "\r\n \r\n")}`, ""],
    ["no last line break", SET.trim(), ""],
    ["a cut last line", `${SET}{"verdict":"allo`, "set.jsonl:3 is cut short"],
  ])("reads one with %s", async (_name, text, notice) => {
    const { code, stdout, stderr } = await withSet(text).cli(
      "replay",
      "--check",
      "set.jsonl",
      "--json",
      "--",
      ...GUARD,
    );
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { runs: 2, blocked: 1, changed: [] }]);
    expect(stderr).toContain(notice);
  });

  test.each([
    ["holds no case", "\n", []],
    ["set.jsonl:2 is not a JSON object", `\nhello\n${SET}`, []],
    ['set.jsonl:1 needs a "verdict"', SET.replace("blocked", "denied"), []],
    ["exists and is not a test set", SET, ["--save", "../guard.sh"]],
  ])("refuses with: %s", async (cause, text, flags) => {
    const ada = withSet(text);
    put(join(ada.home, "guard.sh"), "exit 2\n");
    const answer = await ada.cli("replay", "--check", "set.jsonl", ...flags, "--", ...GUARD);
    expect(answer).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
  });

  const HANGS = ["sh", "-c", "trap '' TERM; sleep 600 & echo $! >> pids; wait"];
  const pidsOf = ({ project }) => readFileSync(join(project, "pids"), "utf8").trim().split("\n");
  const isRunning = (pid) => existsSync(`/proc/${pid}/cwd`);

  test("runs side by side, and an interrupt ends all that the hooks started", async () => {
    const ada = withSet();
    const child = ada.start("replay", "--check", "set.jsonl", "--timeout", "600", "--", ...HANGS);
    await eventually(() => expect(pidsOf(ada).filter(isRunning)).toHaveLength(2));
    child.kill("SIGINT");
    expect((await once(child, "exit"))[0]).toBe(130);
    await eventually(() => expect(pidsOf(ada).filter(isRunning)).toEqual([]));
  });

  test("a timeout does too, and leaves the call allowed", async () => {
    const ada = withSet();
    const { stdout } = await ada.cli("replay", "--check", "set.jsonl", "--json", "--timeout", "1", "--", ...HANGS);
    expect(JSON.parse(stdout)).toMatchObject({ failed: 2, allowed: 2, results: { timed_out: 2 } });
    await eventually(() => expect(pidsOf(ada).filter(isRunning)).toEqual([]));
  });

  test("a wrapped hook records nothing", async () => {
    const ada = withSet();
    const wrapped = [process.execPath, bundle, "wrap", "--", ...GUARD];
    expect((await ada.cli("replay", "--check", "set.jsonl", "--timeout", "60", "--", ...wrapped)).code).toBe(0);
    expect(existsSync(ada.data("spool", "inbox"))).toBe(false);
  });
});
