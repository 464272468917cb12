import { describe, expect, test } from "vitest";
import { GET as listFields } from "@/app/api/v1/events/fields/route";
import { GET as listEvents } from "@/app/api/v1/events/route";
import { GET as getEvent } from "@/app/api/v1/sessions/[id]/events/[eventId]/route";
import { settingsRecord } from "@/lib/derive/blocks/testing/turn";
import { tallyFields } from "@/lib/model/field-tally";
import { createRedactor } from "@/lib/redact";
import { sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { ingestRecords } from "@/lib/server/ingest";
import { feed, recording } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { removeContent } from "@/lib/server/upkeep/retention/expire-content";
import { createSanitizer } from "@/lib/sources/sanitize";
import { hookSession } from "../testing/hook-session";
import { read, readAll } from "../testing/read-api";

const START = Date.parse("2027-01-02T09:00:00Z");
const db = await testDb();
const [ada, bo, owner] = [await testPerson(db, "ada"), await testPerson(db, "bo"), await testPerson(db, "oz", "owner")];

const shop = hookSession("shop", START, { repo: "github.com/acme/shop" })
  .prompt("Fix the Straße\ntests")
  .call("Bash", { command: "npm test" })
  .call("Edit", { file_path: "/work/shop/a.md" })
  .event("Teleport", { destination: { planet: "Mars\0\ud800" } })
  .take();
/** Its times are those of `shop`, so that a page ends between events of one millisecond. */
const infra = hookSession("infra", START, { repo: "github.com/acme/infra" })
  .prompt("Deploy")
  .call("Bash", { command: "git push" })
  .take();
await feed(db, shop, ada.sender);
await feed(db, infra, bo.sender);

const names = (items) => items.map(({ sessionId, event }) => `${sessionId} ${event}`);

describe("the list", () => {
  test("gives whole payloads, newest first, whatever the size of a page", async () => {
    const sent = JSON.parse(JSON.stringify(shop));
    const expected = sent.toReversed().map(({ id, at, payload }) => ({ id, at, sessionId: "shop", payload }));
    for (const limit of [1, 2, 6, 100]) expect(await readAll(listEvents, ada, { limit })).toMatchObject(expected);
    const all = await readAll(listEvents, owner, { limit: 1 });
    expect(all).toHaveLength(shop.length + infra.length);
    expect(all).toEqual((await read(listEvents, owner)).items);
    expect((await read(listEvents, ada, { limit: shop.length })).nextCursor).toBeNull();
  });

  test.each([
    [{ event: "PreToolUse", tool: "Bash" }, ["shop PreToolUse", "infra PreToolUse"]],
    [{ event: "Teleport" }, ["shop Teleport"]],
    [{ tool: "Edit" }, ["shop PostToolUse", "shop PreToolUse"]],
    [{ session: "infra", event: "PostToolUse" }, ["infra PostToolUse"]],
    [{ project: "github.com/acme/infra", event: "UserPromptSubmit" }, ["infra UserPromptSubmit"]],
    [{ person: ada.viewer.personId, event: "UserPromptSubmit" }, ["shop UserPromptSubmit"]],
    [{ to: "2027-01-02T09:00:02Z" }, ["shop UserPromptSubmit", "infra UserPromptSubmit"]],
    [{ q: "STRASSE tests" }, ["shop UserPromptSubmit"]],
    [{ team: ":none", event: "Teleport" }, ["shop Teleport"]],
    [{ team: "Payments" }, []],
    [{ billing: "billed", branch: "main", model: "claude-opus-5" }, []],
    [{ q: "planet" }, ["shop Teleport"]],
    [{ q: "git push", limit: 1 }, ["infra PostToolUse", "infra PreToolUse"]],
    [{ q: "\0nowhere" }, []],
  ])("is narrowed by %j", async (query, expected) => {
    expect(names(await readAll(listEvents, owner, query))).toEqual(expected);
  });

  test("has a member's own sessions and the shared ones", async () => {
    expect(await readAll(listEvents, bo, { session: "shop" })).toEqual([]);
    await db.query(sql`UPDATE session_owners SET shared = session_id = 'shop'`);
    expect(await readAll(listEvents, bo, { session: "shop" })).toHaveLength(shop.length);
    await db.query(sql`UPDATE session_owners SET shared = false`);
  });

  test("can leave out the payloads and keep a line of each", async () => {
    const { items } = await read(listEvents, bo, { payloads: false });
    expect(items.map(({ summary, payload }) => [summary, payload])).toEqual([
      ["git push", null],
      ["git push", null],
      ["Deploy", null],
    ]);
  });

  test("has expired events only on request, and an event before it is derived", async () => {
    const cy = await testPerson(db, "cy");
    await ingestRecords(db, cy.sender, hookSession("old", START).prompt("Secret").stop().take());
    await db.transaction((tx) => removeContent(tx, "old", new Date(START + 1000)));
    expect(names(await readAll(listEvents, cy))).toEqual(["old Stop"]);
    expect(await readAll(listEvents, cy, { expired: true })).toMatchObject([
      { event: "Stop", expired: false },
      { event: "UserPromptSubmit", expired: true, payload: null, summary: null },
    ]);
  });

  test("ends a page of large payloads early, and loses none", async () => {
    const di = await testPerson(db, "di");
    const large = hookSession("large", START);
    for (let count = 0; count < 3; count++) large.event("Dump", { text: "a ".repeat(3_000_000) });
    await ingestRecords(db, di.sender, large.take());
    expect((await read(listEvents, di, { payloads: false })).items).toHaveLength(2);
    expect(await readAll(listEvents, di, { payloads: false })).toHaveLength(3);
  });

  test("finds matches that lie far behind the newest records, in order, whatever the size of a page", async () => {
    const [fay, gus] = [await testPerson(db, "fay"), await testPerson(db, "gus")];
    const [from, to] = ["2026-06-01T00:00:00.000Z", "2026-07-01T00:00:00.000Z"];
    // Side by side, so that events share their times. The first to begin is the last to end.
    const early = Array.from({ length: 7 }, (_, n) =>
      hookSession(`early-${n}`, Date.parse(from) + 1000 * n, { repo: "retired" })
        .event("Old")
        .event("Old", {}, n === 0 ? 60_000 : 2000)
        .take(),
    ).flat();
    const busy = hookSession("busy", Date.parse(from) + 3_600_000).event("Old");
    for (let count = 0; count < 300; count++) busy.event("Tick");
    await feed(db, early, fay.sender);
    await feed(db, busy.take(), gus.sender);
    const keys = (items) => items.map(({ at, sessionId, payload }) => `${at} ${sessionId ?? payload.session_id}`);
    const expected = keys(early).sort().reverse();
    for (const limit of [1, 3]) {
      const list = async (person, query) => keys(await readAll(listEvents, person, { from, to, limit, ...query }));
      expect(await list(fay, {})).toEqual(expected);
      expect(await list(owner, { project: "retired" })).toEqual(expected);
      expect(await list(owner, { event: "Old" })).toEqual([expect.stringContaining("busy"), ...expected]);
      expect(await list(fay, { event: "Old" })).toEqual(expected);
      expect(await list(gus, { project: "retired" })).toEqual([]);
    }
  });

  test("marks events of the metadata level, tries no if on them and takes no fields from them", async () => {
    const [hal, ivy] = [await testPerson(db, "hal"), await testPerson(db, "ivy")];
    const cut = createSanitizer({ keepsContent: false, redactor: createRedactor([]) });
    await feed(db, recording("tool-failure").hooks.map(cut), hal.sender);
    await feed(db, recording("plain").hooks, ivy.sender);
    const marks = async (person) => new Set((await readAll(listEvents, person)).map((item) => item.metadataOnly));
    expect([await marks(hal), await marks(ivy)]).toEqual([new Set([true]), new Set([false])]);
    const tried = await readAll(listEvents, hal, { tool: "Bash", if: "Bash(git push *)" });
    expect(new Set(tried.map(({ fires }) => fires))).toEqual(new Set([null]));
    expect(await readAll(listFields, hal)).toEqual([]);
  });

  test("refuses a cursor that it did not give out", async () => {
    expect((await call(listEvents, { token: ada.readToken, query: { cursor: "x" } })).status).toBe(400);
  });
});

describe("a matcher and an if", () => {
  const firing = async (query) =>
    (await readAll(listEvents, owner, { session: ["shop", "infra"], onlyFiring: true, limit: 1, ...query })).map(
      ({ event, summary, fires }) => `${event} ${summary} ${fires}`,
    );

  test.each([
    [{ event: "PreToolUse", matcher: "Edit|Write" }, ["PreToolUse /work/shop/a.md true"]],
    [{ event: "PreToolUse", matcher: "^Ba" }, ["PreToolUse npm test true", "PreToolUse git push true"]],
    [{ if: "Bash(git push *)" }, ["PostToolUse git push true", "PreToolUse git push true"]],
    [{ event: "PostToolUse", if: "Edit(*.md)" }, ["PostToolUse /work/shop/a.md true"]],
    [{ event: "PostToolUse", matcher: "Bash", if: "Edit(*.md)" }, []],
    [{ event: "Teleport", matcher: "Mars" }, ["Teleport null null"]],
    [{ event: "Teleport", matcher: "*" }, ["Teleport null true"]],
  ])("%j", async (query, expected) => {
    expect(await firing(query)).toEqual(expected);
  });

  test.each([
    [{ matcher: "bash" }, "Write Bash."],
    [{ matcher: "(" }, "not a valid regular expression"],
    [{ if: "git push" }, "one rule"],
    [{ if: "bash(git *)" }, "Write Bash."],
    [{ event: "Stop", if: "Bash" }, "tool events only"],
    [{ event: "Stop", matcher: "Bash" }, "ignores a matcher"],
  ])("%j is a mistake", async (query, words) => {
    expect((await read(listEvents, owner, query)).mistakes).toEqual([expect.stringContaining(words)]);
  });
});

describe("one event", () => {
  const hook = (event, command, rest = {}) => ({ event, type: "command", command, ...rest });

  /** The hooks of each event of a recording, but for the one that recorded it. */
  async function hooksIn(name, hooks?) {
    const { truth, ...sources } = recording(name);
    const [{ id }] = truth.sessions;
    const settings = hooks ? [settingsRecord(id, { project: { hooks } }, Date.parse(sources.hooks[0].at) - 1)] : [];
    const person = await testPerson(db, name);
    await feed(db, [...settings, ...sources.hooks, ...sources.transcripts], person.sender);
    const lines = [];
    for (const { id: eventId, payload } of sources.hooks) {
      const detail = await read(getEvent, person, {}, { id, eventId });
      expect(detail).toMatchObject({ payload, hasSettings: !!hooks, spanId: payload.tool_use_id ?? expect.anything() });
      const told = detail.hooks
        .filter(({ command }) => !command?.includes("HOOK_SPOOL"))
        .map(({ command, status, run }) => `${command?.split("/").at(-1) ?? "?"} ${run?.outcome ?? status}`);
      if (told.length > 0) lines.push(`${[detail.event, detail.tool].join(" ").trim()}: ${told.join(", ")}`);
    }
    return lines;
  }

  test("has the hooks that were due, and what the real client said of them", async () => {
    const hooks = [
      hook("PreToolUse", "sh .claude/hooks/crash.sh", { matcher: "Bash" }),
      hook("PreToolUse", "sh .claude/hooks/slow.sh", { matcher: "Read" }),
      hook("PostToolUse", "sh .claude/hooks/lint.sh", { matcher: "Write" }),
      hook("PostToolUse", "quiet.sh", { matcher: "Bash|Write", if: "Bash(sh *)" }),
      hook("Stop", ".claude/hooks/missing.sh"),
    ];
    expect(await hooksIn("broken-hooks", hooks)).toEqual([
      "PreToolUse Bash: crash.sh crashed, slow.sh other_matcher",
      "PostToolUse Bash: lint.sh other_matcher, quiet.sh due",
      "PreToolUse Read: slow.sh timed_out, crash.sh other_matcher",
      "PostToolUse Read: lint.sh other_matcher, quiet.sh other_matcher",
      "PreToolUse Write: crash.sh other_matcher, slow.sh other_matcher",
      "PostToolUse Write: lint.sh feedback, quiet.sh other_if",
      "Stop: missing.sh crashed",
    ]);
  });

  test.each([
    [
      "hook-deny",
      ["PreToolUse Bash: no-deploy.sh blocked", "PreToolUse Write: ? blocked", "PermissionRequest Bash: ? blocked"],
    ],
    ["switch-blocked", ["PreModelSwitch: ? blocked"]],
    [
      "prompt-and-stop-block",
      [
        "UserPromptSubmit: no-customers.sh blocked",
        "Stop: need-checks.sh blocked, need-files.sh ok",
        "Stop: need-checks.sh ok, need-files.sh ok",
        "UserPromptSubmit: ? blocked",
        "Stop: need-checks.sh ok, need-files.sh blocked",
        "Stop: need-checks.sh ok, need-files.sh ok",
      ],
    ],
  ])("without settings, has the runs that were seen in %s", async (name, expected) => {
    expect(await hooksIn(name)).toEqual(expected);
  });

  test("is refused to others, and unknown ids are not found", async () => {
    const status = async (person, eventId) =>
      (await call(getEvent, { token: person.readToken, params: { id: "shop", eventId } })).status;
    expect([await status(bo, "event-0"), await status(ada, "none"), await status(ada, "\0")]).toEqual([403, 404, 400]);
  });
});

test("fields are counted by the client version of their time, also across a resume and across pages", async () => {
  const ed = await testPerson(db, "ed");
  const session = hookSession("upgraded", START);
  const telemetry = (version, afterMs) => ({
    id: version,
    at: new Date(START + afterMs).toISOString(),
    source: "otlp",
    payload: { "session.id": "upgraded", "event.name": "user_prompt", "service.version": version },
  });
  session.event("SessionStart", { source: "startup" }).event("Ping", { old: 1, "a b": [{ c: null }, { c: "x" }] });
  session.event("SessionStart", { source: "resume", context_tokens: 10 }, 60_000);
  for (let count = 0; count < 1001; count++) session.event("Ping", { fresh: count }, 1);
  const hooksAlone = hookSession("plain", START).event("Ping", { tool_name: "Bash", tool_input: { command: "ls" } });
  await feed(
    db,
    [...session.take(), telemetry("2.1.99", 1500), telemetry("2.1.100", 70_000), ...hooksAlone.take()],
    ed.sender,
  );

  const [common, ofBash] = tallyFields(await readAll(listFields, ed, { event: "Ping" }));
  const [older, newer] = [
    { version: "2.1.99", events: 1 },
    { version: "2.1.100", events: 1001 },
  ];
  const unknown = { version: null, events: 1 };
  expect(common.versions).toEqual([unknown, older, newer]);
  expect(common.fields).toEqual(
    expect.arrayContaining([
      { path: ".old", types: ["number"], example: "1", versions: [older] },
      { path: ".fresh", types: ["number"], example: "1000", versions: [newer] },
      expect.objectContaining({ path: '."a b"[].c', types: ["null", "string"], versions: [older] }),
    ]),
  );
  expect(ofBash).toMatchObject({ tool: "Bash", fields: [{ path: ".tool_input.command", versions: [unknown] }] });
});
