import fs from "node:fs";
import { expect, test } from "vitest";
import { fakeServer } from "../testing/fake-server";
import { machine } from "../testing/machine";

const BACKLOG = 60;

/** Several batches of an hour ago, whose pids fall as time goes on. */
async function withBacklog() {
  const [m, server] = [machine(), await fakeServer()];
  await m.connect(server);
  function leave(name, secondsAgo, fields) {
    const at = new Date(Date.now() - secondsAgo * 1000);
    fs.utimesSync(m.leave(name, { step: name, ...fields }), at, at);
  }
  const old = Array.from({ length: BACKLOG }, (_, n) => `${9_000_000_000 - n}-${99_999 - n}.settings`);
  for (const [n, name] of old.entries()) leave(name, 3600 - n, { text: "some words ".repeat(2000) });
  async function flush() {
    expect((await m.cli("flush")).code).toBe(0);
    expect(m.inbox()).toEqual([]);
    return server.records("hook").map(({ payload }) => payload.step);
  }
  return { leave, old, flush };
}

const start = (session_id, source) => ({ session_id, hook_event_name: "SessionStart", source });

test("a session that starts from nothing goes ahead of a backlog, in its own order and once", async () => {
  const { leave, old, flush } = await withBacklog();
  leave("3-0.settings", 4, { session_id: "new", hook_event_name: "InstructionsLoaded" });
  leave("2-0.settings", 3, start("new", "startup"));
  leave("1-0.settings", 2, { session_id: "new", step: "twice" });
  leave("4-0.plugin", 1, { session_id: "new", step: "twice" });
  const sent = await flush();
  const own = ["3-0.settings", "2-0.settings", "twice"];
  expect(sent.filter((step) => !old.includes(step))).toEqual(own);
  expect(sent.filter((step) => !own.includes(step))).toEqual(old);
  expect(sent.indexOf("twice")).toBeLessThan(BACKLOG / 2);
});

test("a session that goes on, is resumed or is forked waits for what came before it", async () => {
  const { leave, old, flush } = await withBacklog();
  leave("1-0.settings", 3, {});
  leave("2-0.settings", 2, start("resumed", "resume"));
  leave("3-0.settings", 1, start("forked", "fork"));
  expect(await flush()).toEqual([...old, "1-0.settings", "2-0.settings", "3-0.settings"]);
});
