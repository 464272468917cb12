import { expect, test } from "vitest";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveRecords } from "../testing/derive-records";
import { START, settingsRecord, turnRecords } from "./testing/turn";

const derive = (records) => deriveRecords(records).rows;

const AT_CALL = new Date(START + 2100).toISOString();
const hook = (command: string, rest = {}) => ({ event: "PreToolUse", type: "command", command, ...rest });
const http = (url: string) => hook(url, { type: "http" });
const row = (id: string, fields: object) => ({
  id,
  at: AT_CALL,
  source: "transcript",
  payload: { sessionId: "s", uuid: id, ...fields },
});
const ran = (num_hooks: number) => ({
  id: "count",
  at: AT_CALL,
  source: "otlp",
  payload: {
    "event.name": "hook_execution_complete",
    hook_event: "PreToolUse",
    hook_name: "PreToolUse:Bash",
    num_hooks,
  },
});
const session = (call: string, project: object, ...more: object[]) =>
  derive([settingsRecord("s", { project }), ...turnRecords("s", [call]), ...more]);

const [A, B, C] = ["http://127.0.0.1:81/a", "http://127.0.0.1:81/b", "https://guard.example.com/c"];

test.each([
  [[A, B], [`HTTP 500 from ${B}`], [B]],
  [[A, C], ["connect ECONNREFUSED 127.0.0.1:81"], [A]],
  [[A, C], ["connect ETIMEDOUT 192.0.2.1:443"], [C]],
  [[A, C], ["getaddrinfo ENOTFOUND guard.example.com"], [C]],
  [[A], ["socket hang up"], [A]],
  [
    [A, B],
    ["socket hang up", `HTTP 500 from ${A}`],
    [B, A],
  ],
  [
    [A, B],
    ["connect ECONNREFUSED 127.0.0.1:81", "connect ECONNREFUSED 127.0.0.1:81"],
    [A, B],
  ],
  [[A, B], ["socket hang up"], [undefined]],
  [[A], ["connect ECONNREFUSED 127.0.0.1:82"], [undefined]],
])("of the HTTP guards %j, %j is the failure of %j", (urls, errors, names) => {
  const about = {
    type: "hook_non_blocking_error",
    hookEvent: "PreToolUse",
    hookName: "PreToolUse:Bash",
    toolUseID: "s-0",
  };
  const failures = errors.map((stderr, index) =>
    row(`e${index}`, { type: "attachment", attachment: { ...about, stderr } }),
  );
  const { hookRuns } = session("ran Bash ls", { hooks: [hook("log.sh"), ...urls.map(http)] }, ...failures);
  expect(hookRuns.filter((run) => run.failedOpen).map((run) => run.command)).toEqual(names);
});

test.each([
  [3, "due"],
  [2, "unsure"],
  [1, "not_run"],
])("where two hooks fit and telemetry counts %i with Hookscope's own, they are %s", (count, outcome) => {
  const { hookRuns } = session("ran Bash ls", { hooks: [hook("a.sh"), hook("b.sh")] }, ran(count));
  expect(hookRuns.filter((run) => run.command).map((run) => run.outcome)).toEqual([outcome, outcome]);
});

test.each([
  [2, "a.sh"],
  [3, undefined],
])("a denial beside one hook in the settings, where telemetry counts %i, is blamed on %s", (count, blamed) => {
  const { blocks } = session("hook Bash ls", { hooks: [hook("a.sh")] }, ran(count));
  expect(blocks).toMatchObject([{ hook: blamed, candidates: [{ text: "a.sh" }] }]);
});

test.each([
  ["Edit", "b.sh"],
  ["Bash", "Checking"],
])("where a hook for %s shares a status message with one for Bash, a crash goes to %s", (matcher, name) => {
  const statusMessage = "Checking";
  const hooks = [hook("a.sh", { matcher, statusMessage }), hook("b.sh", { matcher: "Bash", statusMessage })];
  const attachment = {
    type: "hook_non_blocking_error",
    hookEvent: "PreToolUse",
    hookName: "PreToolUse:Bash",
    toolUseID: "s-0",
    command: statusMessage,
  };
  const { hookRuns } = session("ran Bash ls", { hooks }, row("e", { type: "attachment", attachment }));
  expect(hookRuns.filter((run) => run.failedOpen).map((run) => run.command)).toEqual([name]);
});

test("a file that Claude Code drops has no rule in force and no hook due", () => {
  const rows = session("rule Bash ls", {
    rejected: "model must be a string",
    deny: ["Bash(ls)"],
    hooks: [hook("a.sh")],
  });
  expect(rows).toMatchObject({ blocks: [{ candidates: [] }], hookRuns: [], snapshots: [{ rejected: true }] });
});

const FAILED = '[a.sh]: failed; blocking because onFailure is "block"\nBoom';

test.each([
  [`UserPromptSubmit operation blocked by hook:\n${FAILED}`, "prompt"],
  [`<local-command-stderr>Compaction blocked by PreCompact hook: ${FAILED}</local-command-stderr>`, "compaction"],
  [`<local-command-stdout>Model switch to Opus was blocked by a PreModelSwitch hook: ${FAILED}`, "model_switch"],
])("%j is one block and one crash, also at the metadata level", (content, kind) => {
  const notice = row("n", { type: "system", subtype: "informational", content });
  const crash = { outcome: "crashed", blocked: true, failedOpen: false };
  expect(derive([notice])).toMatchObject({ blocks: [{ kind }], hookRuns: [{ ...crash, command: "a.sh" }] });
  expect(derive([toMetadata(notice)])).toMatchObject({ blocks: [{ kind }], hookRuns: [crash] });
});

test("a prompt that a mod drops is not blamed on a hook in the settings", () => {
  const notice = row("n", { type: "system", subtype: "informational", content: "Prompt dropped by a hook: No" });
  const layers = { project: { hooks: [hook("a.sh", { event: "UserPromptSubmit" })] }, user: { mod: "shop-guard" } };
  expect(derive([settingsRecord("s", layers), notice]).blocks).toMatchObject([
    { kind: "prompt", by: "hook", hook: undefined, candidates: [{ text: "shop-guard" }] },
  ]);
});

test("a wrapped guard that fails closed just after another block crashed once", () => {
  const after = (ms: number) => new Date(START + 2000 + ms).toISOString();
  const counted = (ms: number) => ({
    ...ran(2),
    id: `c${ms}`,
    at: after(ms),
    payload: { ...ran(2).payload, num_blocking: 1 },
  });
  const about = { type: "hook-run", hook_event_name: "PreToolUse", command: "a.sh", tool_use_id: "s-0", exit_code: 1 };
  const result = {
    type: "tool_result",
    tool_use_id: "s-0",
    is_error: true,
    content: `PreToolUse:Bash hook error: ${FAILED}`,
  };
  const { hookRuns } = session(
    "hook Bash ls",
    { hooks: [hook("a.sh", { failsClosed: true })] },
    counted(-300),
    { id: "w", at: after(0), source: "collector", payload: about },
    counted(50),
    row("r", { type: "user", message: { content: [result] } }),
  );
  expect(hookRuns.filter((run) => run.outcome === "crashed")).toMatchObject([{ command: "a.sh", blocked: true }]);
});
