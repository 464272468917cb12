import { expect, test } from "vitest";
import { GET as listEvents } from "@/app/api/v1/events/route";
import { feed, recording } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { hookSession } from "../testing/hook-session";
import { readAll } from "../testing/read-api";

const db = await testDb();

/** Oldest first, and in pages so small that an event's neighbours are on another. */
async function outcomesOf(person, event) {
  const items = await readAll(listEvents, person, { event, outcomes: true, limit: 2 });
  return items.toReversed().map(({ payload, outcome }) => ({ id: payload.tool_use_id, ...outcome }));
}

async function fed(name) {
  const { truth, hooks, transcripts } = recording(name);
  const person = await testPerson(db, name);
  await feed(db, [...hooks, ...transcripts], person.sender);
  return { person, blocks: truth.sessions.flatMap(({ blocks }) => blocks) };
}

test.each(["deny-rule", "hook-deny", "auto-mode", "headless-refusal", "user-reject-terminal", "old-client"])(
  "in %s, a call is blocked by whoever really blocked it",
  async (name) => {
    const { person, blocks } = await fed(name);
    const calls = await outcomesOf(person, "PreToolUse");
    const trueBlocker = (id) => blocks.find(({ toolUseId }) => toolUseId === id)?.by ?? null;
    expect(calls.map(({ verdict, by }) => (verdict === "blocked" ? by : null))).toEqual(
      calls.map(({ id }) => trueBlocker(id)),
    );
    expect(calls.map(({ verdict }) => verdict)).toContain("blocked");
  },
);

test("a hook's question stays one when the person says no", async () => {
  const { person, blocks } = await fed("hook-ask-rewrite");
  const refused = (await outcomesOf(person, "PreToolUse")).find(({ id }) => id === blocks[0].toolUseId);
  expect(refused).toMatchObject({ verdict: "asked", by: "hook", hookEvent: "PreToolUse" });
});

test("blocked prompts and stops fall on their own events", async () => {
  const { person } = await fed("prompt-and-stop-block");
  const blocked = async (event) =>
    (await readAll(listEvents, person, { event, outcomes: true })).filter(
      ({ outcome }) => outcome.verdict === "blocked",
    );
  expect((await blocked("UserPromptSubmit")).map(({ summary }) => summary)).toEqual([
    expect.stringMatching(/prod/i),
    expect.stringMatching(/customer/i),
  ]);
  expect((await blocked("Stop")).map(({ payload }) => payload.stop_hook_active)).toEqual([false, false]);
});

test("a subagent's blocked stop is found by its time, and a call without a result is uncertain", async () => {
  const person = await testPerson(db, "ada");
  const agent = { agent_id: "a1", agent_type: "Explore" };
  const session = hookSession("loose")
    .prompt("Look around")
    .event("SubagentStart", agent)
    .event("SubagentStop", { ...agent, stop_hook_active: false })
    .event("SubagentStop", { ...agent, stop_hook_active: true })
    .call("Bash", { command: "ls" })
    .event("PreToolUse", { tool_name: "Bash", tool_input: { command: "make" }, tool_use_id: "open" });
  await feed(db, session.take(), person.sender);
  expect(await outcomesOf(person, "SubagentStop")).toMatchObject([{ verdict: "blocked" }, { verdict: "allowed" }]);
  expect(await outcomesOf(person, "PreToolUse")).toMatchObject([{ isCertain: true }, { isCertain: false }]);
});

test("a deferred call was put to someone, and its second event, after the resume, was not", async () => {
  const person = await testPerson(db, "defers");
  const startMs = Date.now() - 60_000;
  const call = { tool_name: "Bash", tool_input: { command: "ls" }, tool_use_id: "t1" };
  const session = hookSession("deferred", startMs).prompt("List the files").event("PreToolUse", call);
  const at = new Date(startMs + 2100).toISOString();
  const attachment = { type: "hook_deferred_tool", toolUseID: "t1" };
  const payload = { type: "attachment", uuid: "row", sessionId: "deferred", timestamp: at, attachment };
  await feed(db, [...session.take(), { id: "row", at, source: "transcript", payload }], person.sender);
  const deferred = { verdict: "asked", by: "hook", hookEvent: "PreToolUse" };
  expect(await outcomesOf(person, "PreToolUse")).toMatchObject([deferred]);
  await feed(db, session.event("PreToolUse", call, 20_000).event("PostToolUse", call).take(), person.sender);
  expect(await outcomesOf(person, "PreToolUse")).toMatchObject([deferred, { verdict: "allowed" }]);
});
