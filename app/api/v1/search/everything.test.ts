import { describe, expect, test } from "vitest";
import { GET as detail } from "@/app/api/v1/sessions/[id]/spans/[spanId]/route";
import { GET as timeline } from "@/app/api/v1/sessions/[id]/timeline/route";
import { createRedactor } from "@/lib/redact";
import { sql } from "@/lib/server/db";
import { projectPending } from "@/lib/server/projection";
import { feed, recording } from "@/lib/server/projection/testing";
import { signSegments } from "@/lib/server/reads/search/sign-segments";
import { mayHold } from "@/lib/server/reads/search/signature";
import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { read, readAll } from "@/lib/server/reads/testing/read-api";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { maskSession } from "@/lib/server/upkeep/masking/mask-session";
import { removeContent } from "@/lib/server/upkeep/retention/expire-content";
import { GET as search } from "./route";

const db = await testDb();
const ada = await testPerson(db, "ada", "owner");
const HOUR_AGO = Date.now() - 3_600_000;

const places = async (q, more = {}) =>
  (await readAll(search, ada, { q, ...more })).map(({ spanId, part, line }) => [spanId, part, line]);
const findIn = async (id, q) => (await read(timeline, ada, { q }, { id })).items.map((span) => span.id);
const isCandidate = async (id, needle) =>
  (await db.query(sql`SELECT FROM search_segments WHERE session_id = ${id} AND ${mayHold(needle)}`)).length > 0;
const printing = (id, stdout) => ["Bash", { command: "run" }, { id, response: { stdout, stderr: "" } }] as const;

const passes = Array.from({ length: 9000 }, (_, n) => `ok  pkg/n${n}\n`).join("");
const context = Array.from({ length: 12 }, (_, n) => `kept line ${n}\n`).join("");
const said = hookSession("said", HOUR_AGO)
  .prompt("Ship it")
  .call(...printing("go", `${passes}--- \x1b[01;31m\x1b[KFAIL\x1b[m\x1b[K: TestResumeAfterCrash (0.02s)`))
  .call(...printing("commit", '[main 4be91c7] Quote "Größe" in C:\\temp\n 1 file changed'))
  .call(...printing("pr", "https://github.com/acme/shop/pull/4812\n"))
  .call("Write", { file_path: "/a.ts", content: `${"// filler\n".repeat(50)}const last =\n\t42;` }, { id: "write" })
  .call("Edit", { file_path: "/a.ts", old_string: `${context}was`, new_string: `${context}is now` }, { id: "edit" })
  .call("mcp__x__ask", { items: [{ note: 'say "cheese"' }] }, { id: "ask", response: [{ type: "text", text: "Pong" }] })
  .event("Stop", { last_assistant_message: `${"Well. ".repeat(99)}It is **idempotent** now.` });
const real = ["plain", "subagent", "tool-failure", "fork"].map(recording);
await feed(db, [...said.take(), ...real.flatMap((one) => [...one.hooks, ...one.transcripts, ...one.otlp])], ada.sender);

describe.each(["before", "after"])("%s signatures are made", (when) => {
  test("a signature rules its segment out only once it is there", async () => {
    if (when === "after") await signSegments(db);
    expect(await isCandidate("said", "never written down")).toBe(when === "before");
  });

  test.each([
    ["FAIL: TestResume", "go", "Output", 9001],
    ["4be91c7", "commit", "Output", 1],
    ['"GRÖSSE" in c:\\temp 1 file', "commit", "Output", 1],
    ["github.com/acme/shop/pull/4812", "pr", "Output", null],
    ["const last = 42", "write", "Proposed change", null],
    ["kept line 0 kept", "edit", "Old text in full", 1],
    ["line 11 is now", "edit", "Proposed change", null],
    ['say "cheese"', "ask", "Items", null],
    ["pong", "ask", "Output", null],
    ["is **idempotent**", expect.any(String), "Reply", null],
    ["is idempotent now", expect.any(String), "Reply", null],
  ])("search and Find give %j", async (q, id, part, line) => {
    expect(await places(q)).toEqual([[id, part, line]]);
    expect(await findIn("said", q)).toEqual([id]);
  });

  test.each(["tool_response", "stderr", "hook_event_name", "31m", "\\n", "event-1", "\x1b[0m"])(
    "nobody said %j",
    async (q) => expect(await places(q, { session: "said" })).toEqual([]),
  );
});

test("the end of each text in a real session's panels is found, and a reply only once", async () => {
  let checked = 0;
  for (const id of new Set(real.flatMap(({ hooks }) => hooks.map(({ payload }) => payload.session_id)))) {
    for (const span of (await read(timeline, ada, {}, { id })).items) {
      if (span.kind !== "tool" && span.kind !== "response") continue;
      for (const { text } of (await read(detail, ada, {}, { id, spanId: span.id })).sections) {
        if (!text) continue;
        const matches = await readAll(search, ada, { q: text.slice(-60), session: id });
        expect(matches.map((match) => match.spanId)).toContain(span.id);
        expect(matches.filter((match) => match.name === "Stop")).toEqual([]);
        checked++;
      }
    }
  }
  expect(checked).toBeGreaterThan(20);
});

test.each([
  ["masked", (id) => maskSession(db, id, createRedactor(["zebra-\\d+"]))],
  ["expired", (id) => db.transaction((tx) => removeContent(tx, id, new Date()))],
])("%s output is gone from the matches and from the signature", async (id, remove) => {
  await feed(
    db,
    hookSession(id, HOUR_AGO)
      .call(...printing("call", "key zebra-70412"))
      .take(),
    ada.sender,
  );
  await signSegments(db);
  expect(await places("zebra-70412")).toHaveLength(1);
  await remove(id);
  expect(await places("zebra-70412")).toEqual([]);
  await projectPending(db);
  await signSegments(db);
  expect(await isCandidate(id, "zebra-70412")).toBe(false);
});

test("output that arrives while a signature is being made is found", async () => {
  const session = hookSession("racing", HOUR_AGO).prompt("Go");
  await feed(db, session.take(), ada.sender);
  const late = [session.call(...printing("late", "latecomer")).take()];
  async function query(statement) {
    if (statement.text.includes("UPDATE") && late.length > 0) await feed(db, late.pop(), ada.sender);
    return db.query(statement);
  }
  await signSegments({ ...db, query });
  expect(await places("latecomer")).toEqual([["late", "Output", null]]);
});

test("pages skip nothing, though time runs out and sessions that run side by side grow", async () => {
  const sessions = [0, 1, 2, 3].map((n) => hookSession(`side-${n}`, HOUR_AGO + 4100 * n));
  for (const [n, session] of sessions.entries()) {
    for (let call = 0; call < 6; call++) session.call(...printing(`${n}-${call}`, "walrus"));
    await feed(db, session.take(), ada.sender);
  }
  const all = await readAll(search, ada, { q: "walrus", limit: 100 });
  const times = all.map(({ at }) => at);
  expect([times.length, times]).toEqual([24, times.toSorted().reverse()]);

  expect((await read(search, ada, { q: "walrus", withinMs: 0 })).stoppedAt).toEqual(expect.any(String));
  expect(await readAll(search, ada, { q: "walrus", withinMs: 0 })).toEqual(all);

  const first = await read(search, ada, { q: "walrus", limit: 5 });
  await feed(
    db,
    sessions.flatMap((session) => session.event("Stop", {}, 60_000).take()),
    ada.sender,
  );
  const rest = await read(search, ada, { q: "walrus", limit: 100, cursor: first.nextCursor });
  expect([...first.items, ...rest.items]).toEqual(all);
});
