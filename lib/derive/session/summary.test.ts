import { expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { caseRecords } from "@/lib/server/projection/testing/cases";
import { deriveRecords, deriveSessions } from "../testing/derive-records";
import { activeMsOf } from "./activity";

const s = sessionRecords("summary");

test("the state follows the session", () => {
  const bash = { tool_name: "Bash", tool_use_id: "t", tool_input: { command: "make" } };
  const steps = [
    ["SessionStart", {}, "idle"],
    ["UserPromptSubmit", { prompt: "Build" }, "working"],
    ["PreToolUse", bash, "working"],
    ["PermissionRequest", { ...bash, tool_use_id: undefined }, "waiting"],
    ["PostToolUse", bash, "working"],
    ["SubagentStart", { agent_id: "a1", agent_type: "Explore" }, "working"],
    ["Stop", {}, "working"],
    ["SubagentStop", { agent_id: "a1", agent_type: "Explore" }, "idle"],
    ["UserPromptSubmit", { prompt: "More" }, "working"],
    ["SessionEnd", {}, "ended"],
    ["Notification", {}, "ended"],
    ["SessionStart", { source: "resume" }, "idle"],
  ];
  const records = steps.map(([name, fields], seconds) => s.hook(seconds, name, fields));
  const states = steps.map(([name, fields], last) => [
    name,
    fields,
    deriveRecords(records.slice(0, last + 1)).session.state,
  ]);
  expect(states).toEqual(steps);
});

test("twelve subagents' files add up inside their parent", () => {
  const agents = Array.from({ length: 12 }, (_, n) => ({ isSidechain: true, agentId: `agent-${n}` }));
  const sessions = deriveSessions([
    s.prompt(0, "Fan out"),
    ...agents.flatMap((agent) => [
      s.prompt(1, "Look", { ...agent, parentUuid: null }),
      s.answer(2, `m-${agent.agentId}`, { input_tokens: 10 }, agent),
    ]),
  ]);
  expect(Object.values(sessions)).toMatchObject([{ session: { prompts: 1, subagents: 12, input: 120 } }]);
});

test("an event that both an http hook and the collector deliver counts once", () => {
  const prompt = (seconds) => s.hook(seconds, "UserPromptSubmit", { prompt: "Go" });
  const records = [prompt(0), { ...prompt(0.03), id: "http-1" }, { ...prompt(30), id: "http-2" }];
  expect(deriveRecords(records).session.prompts).toBe(2);
});

test("a worktree belongs to its project", () => {
  const sessions = Object.values(deriveSessions(caseRecords("worktree-without-repo")));
  expect(sessions.map(({ session }) => session.project)).toEqual(["shop", "shop"]);
});

const turn = (startMs, durationMs) => ({ kind: "prompt", startMs, durationMs });
const wait = (startMs, waitMs) => ({ kind: "tool", startMs, waitMs });

test.each([
  ["no turns", [], 0],
  ["a pause between turns", [turn(0, 10), turn(50, 10)], 20],
  ["turns that overlap", [turn(0, 30), turn(20, 30)], 50],
  ["a turn of unknown length", [turn(0, null), turn(20, 5)], 5],
  ["parallel calls that wait together", [turn(0, 100), wait(10, 30), wait(20, 30)], 60],
  ["a wait that outlasts its turn", [turn(0, 10), wait(5, 100)], 0],
])("active time with %s", (_name, spans, activeMs) => {
  expect(activeMsOf(spans)).toBe(activeMs);
});
