import { beforeAll, describe, expect, test } from "vitest";
import { GET as conversation } from "@/app/api/v1/sessions/[id]/conversation/route";
import { GET as events } from "@/app/api/v1/sessions/[id]/events/route";
import { GET as exported } from "@/app/api/v1/sessions/[id]/export/route";
import { GET as records } from "@/app/api/v1/sessions/[id]/spans/[spanId]/records/route";
import { GET as detail } from "@/app/api/v1/sessions/[id]/spans/[spanId]/route";
import { GET as changes } from "@/app/api/v1/sessions/[id]/timeline/changes/route";
import { GET as timeline } from "@/app/api/v1/sessions/[id]/timeline/route";
import { POST as applyPatterns, GET as latestPass } from "@/app/api/v1/settings/capture/apply/route";
import { type Db, sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { projectPending } from "@/lib/server/projection";
import { allRecordings, feed, recording } from "@/lib/server/projection/testing";
import { secondsIn, sessionRecords } from "@/lib/server/projection/testing/builders";
import { saveCapturePolicy } from "@/lib/server/team/collectors/capture-policy";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { redactionJob } from "@/lib/server/upkeep/masking";
import { getPageData } from "./get-page-data";

let db: Db;
let owner: Awaited<ReturnType<typeof testPerson>>;

const get = async (handler, id, query = {}, spanId = "") =>
  (await call(handler, { token: owner.readToken, params: { id, spanId }, query })).json();
const download = async (id, format) =>
  (await call(exported, { token: owner.readToken, params: { id }, query: { format } })).text();

async function all(handler, id, query = {}) {
  const { items, nextCursor } = await get(handler, id, query);
  return nextCursor ? [...items, ...(await all(handler, id, { ...query, cursor: nextCursor }))] : items;
}

const long = sessionRecords("long");
function turn(n) {
  const call = (i) => ({
    tool_name: "Bash",
    tool_use_id: `call-${n}-${i}`,
    tool_input: { command: `${"x ".repeat(100)}step-${n}-${i}` },
  });
  return [
    long.hook(n * 100, "UserPromptSubmit", { prompt: `Do ${n}` }),
    ...[...Array(20).keys()].flatMap((i) => [
      long.hook(n * 100 + 1, "PreToolUse", call(i)),
      long.hook(n * 100 + 2, "PostToolUse", { ...call(i), tool_response: { stdout: `out-${n}-${i}` } }),
    ]),
    long.hook(n * 100 + 3, "Stop", { last_assistant_message: `**Did** ${n}` }),
  ];
}
const LONG = [...Array(20).keys()].flatMap(turn);
const sessionOf = (name) => recording(name).hooks[0].payload.session_id;

beforeAll(async () => {
  db = await testDb();
  owner = await testPerson(db, "olga", "owner");
  const recorded = allRecordings().flatMap(({ hooks, transcripts, otlp }) => [...hooks, ...transcripts, ...otlp]);
  await feed(db, [...LONG, ...recorded], owner.sender);
});

describe("lists", () => {
  test("give each span once at any page size, without payloads", async () => {
    const spans = await all(timeline, "long", { limit: 1000 });
    expect(spans).toHaveLength(20 * 22);
    expect(await all(timeline, "long", { limit: 37 })).toEqual(spans);
    expect(JSON.stringify(spans)).not.toMatch(/recordIds|out-/);
  });

  test("narrow spans by time, and by text beyond the summary", async () => {
    expect(await all(timeline, "long", { from: secondsIn(1000), to: secondsIn(1100) })).toHaveLength(22);
    expect((await all(timeline, "long", { q: "STEP-17-19" })).map(({ id }) => id)).toEqual(["call-17-19"]);
  });

  test("give the hook events as they were sent, also where many share a time", async () => {
    const byId = (a, b) => a.id.localeCompare(b.id);
    expect((await all(events, "long", { limit: 93 })).sort(byId)).toEqual(LONG.toSorted(byId));
    expect(await all(events, sessionOf("plain"))).toHaveLength(recording("plain").hooks.length);
  });

  test("give the conversation from hooks alone", async () => {
    expect((await all(conversation, "long", { to: secondsIn(200) })).map(({ text }) => text)).toEqual([
      "Do 0",
      "**Did** 0",
      "Do 1",
      "**Did** 1",
    ]);
  });

  test.each([{ cursor: "nonsense" }, { limit: 1001 }, { from: "yesterday" }])("refuse %o", async (query) => {
    expect((await get(timeline, "long", query)).error.code).toBe("bad_request");
  });
});

test("a page opens with the first spans, from which a copy catches up", async () => {
  const { session, timeline: first } = await getPageData(db, owner.viewer, "long", { withSpans: true });
  expect(session.id).toBe("long");
  expect(first.more).toBe(true);
  const rest = await get(changes, "long", { since: first.since });
  expect(rest.keep).toBe(first.items.length);
  expect([...first.items, ...rest.items]).toEqual(await all(timeline, "long", { limit: 1000 }));
  expect(await getPageData(db, owner.viewer, "unknown", { withSpans: true })).toBeUndefined();
});

test("a copy catches up by fetching only the turns that changed", async () => {
  let held = await get(changes, "long");
  expect(await get(changes, "long", { since: held.since })).toMatchObject({ keep: held.items.length, items: [] });
  for (const [lines, mostSent] of [
    [turn(20), 150],
    [[long.hook(4, "Notification", { message: "late" })], Infinity],
  ]) {
    await feed(db, lines, owner.sender);
    const next = await get(changes, "long", { since: held.since });
    expect(next.items.length).toBeLessThan(mostSent);
    held = { since: next.since, items: [...held.items.slice(0, next.keep), ...next.items] };
    expect(held.items).toEqual(await all(timeline, "long", { limit: 1000 }));
  }
});

describe("a span's detail", () => {
  test("has its output and raw records, with a right, wrong or missing hint", async () => {
    for (const query of [{}, { at: 0 }, { at: Date.parse(secondsIn(1201)) }]) {
      const { sections } = await get(detail, "long", query, "call-12-3");
      expect(sections.at(-1)).toMatchObject({ title: "Output", text: "out-12-3" });
    }
    expect((await get(records, "long", {}, "call-12-3")).items.map(({ name }) => name)).toEqual([
      "PreToolUse",
      "PostToolUse",
    ]);
    expect((await get(detail, "long", {}, "none")).error.code).toBe("not_found");
  });

  test("shows the input before and after a hook rewrote it", async () => {
    const id = sessionOf("hook-ask-rewrite");
    const { sections } = await get(detail, id, {}, (await all(timeline, id)).find((span) => span.rewritten).id);
    expect(sections.find(({ type }) => type === "diff").lines).toEqual([
      { change: "removed", text: "command: sh deploy.sh" },
      { change: "removed", text: "description: Deploy" },
      { change: "added", text: "command: sh deploy.sh --dry-run" },
    ]);
  });

  test("gives a block's reason, and what a switch went on to write", async () => {
    const detailOf = async (name, test) =>
      get(detail, sessionOf(name), {}, (await all(timeline, sessionOf(name))).find(test).id);
    const { sections, block } = await detailOf("prompt-and-stop-block", (span) => span.blockId && span.name === "Stop");
    expect(sections[0]).toMatchObject({ title: "Reason", text: block.reason });
    const { settlement } = await detailOf("switch-warm", (span) => span.kind === "switch");
    expect(settlement).toMatchObject({ writtenTokens: 23_355, actualUsd: 0.14596875 });
  });

  test("in every recording has all its records, and arithmetic that adds up to its cost", async () => {
    for (const { name } of allRecordings()) {
      const id = sessionOf(name);
      for (const span of JSON.parse(await download(id, "json")).spans) {
        const { usage, recordCount, sections } = await get(detail, id, { at: span.startMs }, span.id);
        expect(recordCount).toBe(span.recordIds.length);
        if (span.kind === "tool") expect(sections).not.toEqual([]);
        const lines = usage.flatMap((one) => one.lines);
        expect(
          lines.reduce((sum, { count, rate }) => sum + (count * rate) / 1e6, 0),
          `${name} ${span.id}`,
        ).toBeCloseTo(span.costUsd ?? 0, 7);
      }
    }
  });
});

describe("an export", () => {
  test("holds every record as JSON, and is audited", async () => {
    const { hooks, transcripts, otlp } = recording("subagent");
    const { session, records } = JSON.parse(await download(sessionOf("subagent"), "json"));
    expect(records).toHaveLength(new Set([...hooks, ...transcripts, ...otlp].map(({ id }) => id)).size);
    const entries = await db.query(
      sql`SELECT detail FROM audit_entries WHERE action = 'data.exported' AND target = ${session.id}`,
    );
    expect(entries).toContainEqual({ detail: { format: "json" } });
  });

  test("keeps text from breaking out of its place in Markdown", async () => {
    const { hook } = sessionRecords("markup");
    const tool = { tool_name: "Bash", tool_use_id: "t", tool_input: { command: "cat notes.md" } };
    await feed(
      db,
      [
        hook(0, "UserPromptSubmit", { prompt: "<b>Title</b>" }),
        hook(1, "PostToolUse", { ...tool, tool_response: { stdout: "\u001b[31m```\n# out" } }),
        hook(2, "Stop", { last_assistant_message: "![x](https://example.com/x.png)" }),
      ],
      owner.sender,
    );
    const markdown = await download("markup", "markdown");
    expect(markdown).toContain("# \\<b\\>Title\\</b\\>\n");
    expect(markdown).toContain("````text\n```\n# out\n````");
    expect(markdown).toContain("```markdown\n![x](https://example.com/x.png)\n```");
  });
});

test("a member gets nothing of someone else's session from any route", async () => {
  const { readToken: token, viewer } = await testPerson(db, "max");
  const opening = await getPageData(db, viewer, "long", { withSpans: true });
  expect([opening.session.title, opening.timeline]).toEqual([null, undefined]);
  for (const handler of [timeline, changes, events, conversation, detail, records, exported]) {
    expect((await call(handler, { token, params: { id: "long", spanId: "call-0-0" } })).status).toBe(403);
  }
});

test("an owner's new pattern reaches what is stored and all that is derived from it", async () => {
  const { hook } = sessionRecords("leak");
  await feed(db, [hook(0, "UserPromptSubmit", { prompt: "Refund CUST-12345678 today" })], owner.sender);
  await saveCapturePolicy(db, owner.viewer, { capture: "full", patterns: ["CUST-\\d{8}"] });
  const { adminToken } = await testPerson(db, "mia");
  expect((await call(applyPatterns, { token: adminToken, method: "POST" })).status).toBe(403);
  expect(await download("leak", "json")).toContain("CUST-12345678");

  const { pass } = await (await call(applyPatterns, { token: owner.adminToken, method: "POST" })).json();
  await Promise.all([1, 2].map(() => redactionJob.run(db, new AbortController().signal)));
  await projectPending(db);
  const finished = await (await call(latestPass, { token: owner.adminToken })).json();
  expect(finished.pass).toMatchObject({ done: pass.sessions, failed: 0, finishedAt: expect.any(String) });
  const stored = await download("leak", "json");
  expect(stored).not.toContain("CUST-");
  expect(JSON.parse(stored).session.title).toBe("Refund [REDACTED] today");
});
