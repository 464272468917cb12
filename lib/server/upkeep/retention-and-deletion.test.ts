import { brotliDecompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { raw, sql } from "@/lib/server/db";
import { listTables } from "@/lib/server/db/tables";
import { ingestRecords } from "@/lib/server/ingest";
import { projectPending } from "@/lib/server/projection";
import { allRecordings, feed, recording, TEST_SENDER } from "@/lib/server/projection/testing";
import { queueRebuild, readRecords } from "@/lib/server/store";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { deletePerson, PERSON_TABLES } from "./deletion/delete-person";
import { deleteSession } from "./deletion/remove-session";
import { applyRetention, previewRetention, saveRetention } from "./retention/retention";

const DAY_MS = 86_400_000;
const NOW = new Date("2030-01-01T00:00:00Z");

const linesOf = ({ hooks, transcripts, otlp }) => [...hooks, ...transcripts, ...otlp];

const prompt = (sessionId: string, daysAgo: number, text: string) => ({
  id: `prompt-${daysAgo}`,
  at: new Date(NOW.getTime() - daysAgo * DAY_MS).toISOString(),
  payload: { session_id: sessionId, hook_event_name: "UserPromptSubmit", prompt_id: `p${daysAgo}`, prompt: text },
});

async function setUp() {
  const db = await testDb();
  return { db, owner: (await testPerson(db, "olive", "owner")).viewer };
}

/** The tables in which `text` can be found, compressed or not. */
async function tablesHolding(db, text: string): Promise<string[]> {
  const readable = (value) => (Buffer.isBuffer(value) ? inflate(value) : JSON.stringify(value));
  const inflate = (bytes: Buffer) => {
    try {
      return brotliDecompressSync(bytes).toString();
    } catch {
      return bytes.toString();
    }
  };
  const found = [];
  for (const { name } of await listTables(db)) {
    const rows = await db.query(sql`SELECT * FROM ${raw(name)}`);
    if (rows.some((row) => Object.values(row).some((value) => readable(value).includes(text)))) found.push(name);
  }
  return found;
}

const figures = (db) =>
  db.query(sql`
    SELECT session_id AS id, prompts, tool_calls, failed_tool_calls, subagents, blocks, switches, input, output,
      cache_read, cache_write_5m, cache_write_1h, cost_nanos, estimated_nanos FROM sessions ORDER BY session_id`);

async function retain(db, owner, contentDays, figuresDays) {
  await saveRetention(db, owner, { contentDays, figuresDays });
  await applyRetention(db, NOW);
  await projectPending(db);
}

describe("retention", () => {
  test("is off until it is set", async () => {
    const { db } = await setUp();
    await feed(db, [prompt("s", 3000, "ancient words")]);
    await applyRetention(db, NOW);
    expect(await tablesHolding(db, "ancient words")).toContain("chunks");
  });

  test("figures outlive content, through a rebuild and a new import", async () => {
    const { db, owner } = await setUp();
    const lines = allRecordings().flatMap(linesOf);
    await feed(db, lines);
    const before = await figures(db);
    const prompts = lines.flatMap(({ payload }) =>
      payload.hook_event_name === "UserPromptSubmit" ? payload.prompt : [],
    );
    const longest = prompts.filter((text) => /^[\w ,.]+$/.test(text)).sort((a, b) => b.length - a.length)[0];
    expect(await tablesHolding(db, longest)).toContain("chunks");

    await retain(db, owner, 30, null);
    await queueRebuild(db);
    await feed(db, lines);
    expect(await figures(db)).toEqual(before);
    expect(await tablesHolding(db, longest)).toEqual([]);
  });

  test("content expires record by record, and a late upload comes in without it", async () => {
    const { db, owner } = await setUp();
    await feed(db, [prompt("s", 40, "old words"), prompt("s", 10, "new words")]);
    expect(await previewRetention(db, { contentDays: 30 }, NOW)).toEqual({ losingContent: 1, removed: 0 });
    await retain(db, owner, 30, null);
    await feed(db, [prompt("s", 50, "late words")]);

    expect(await figures(db)).toMatchObject([{ prompts: 3 }]);
    expect(await tablesHolding(db, "old words")).toEqual([]);
    expect(await tablesHolding(db, "late words")).toEqual([]);
    const kept = [];
    for await (const record of readRecords(db, "s")) kept.push(record);
    expect(JSON.stringify(kept)).toContain("new words");
  });

  test("history that is past the period when it first arrives is never stored with its content", async () => {
    const { db, owner } = await setUp();
    await saveRetention(db, owner, { contentDays: 30, figuresDays: null });
    const aged = (days, text) => ({ ...prompt("s", days, text), at: new Date(Date.now() - days * DAY_MS).toJSON() });
    await feed(db, [aged(31, "old words"), aged(29, "new words")]);

    expect(await figures(db)).toMatchObject([{ prompts: 2 }]);
    expect(await tablesHolding(db, "old words")).toEqual([]);
    expect(await tablesHolding(db, "new words")).toContain("chunks");
    expect(await db.query(sql`SELECT FROM session_owners WHERE content_expired_through IS NOT NULL`)).toHaveLength(1);
  });

  test("an idle session goes whole and stays gone, yet is recorded again when resumed", async () => {
    const { db, owner } = await setUp();
    const idle = [prompt("idle", 100, "idle words")];
    await feed(db, [...idle, prompt("active", 100, "first"), prompt("active", 1, "last")]);
    expect(await previewRetention(db, { figuresDays: 90 }, NOW)).toEqual({ losingContent: 0, removed: 1 });
    await retain(db, owner, null, 90);
    await retain(db, owner, null, null);
    await queueRebuild(db);
    await feed(db, [...idle, prompt("idle", 95, "late words")]);
    expect(await figures(db)).toMatchObject([{ id: "active", prompts: 2 }]);

    await feed(db, [...idle, prompt("idle", 0, "resumed")]);
    expect(await figures(db)).toMatchObject([{ id: "active" }, { id: "idle", prompts: 1 }]);
    expect(await tablesHolding(db, "idle words")).toEqual([]);
  });

  test("a batch that resumes a session just as its figures expire is kept", async () => {
    const { db, owner } = await setUp();
    const aged = (days, text) => ({ ...prompt("s", days, text), at: new Date(Date.now() - days * DAY_MS).toJSON() });
    await feed(db, [aged(100, "idle words")]);
    await saveRetention(db, owner, { contentDays: null, figuresDays: 90 });
    async function expireBeforeWrite(statement) {
      if (/INSERT INTO chunks/.test(statement.text)) await applyRetention(db, new Date());
      return db.query(statement);
    }
    await ingestRecords({ ...db, query: expireBeforeWrite }, TEST_SENDER, [aged(0, "resumed words")]);
    await projectPending(db);
    expect(await tablesHolding(db, "idle words")).toEqual([]);
    expect(await figures(db)).toMatchObject([{ id: "s", prompts: 1 }]);
  });
});

describe("deletion", () => {
  test("a session leaves only its tombstone and the audit entry, whatever is sent later", async () => {
    const { db, owner } = await setUp();
    const lines = allRecordings().flatMap(linesOf);
    await feed(db, lines);
    const [kept, ...doomed] = await figures(db);
    for (const { id } of doomed) await deleteSession(db, owner, id);
    await feed(db, [...lines, prompt(doomed[0].id, 0, "more words")]);

    expect(await figures(db)).toEqual([kept]);
    for (const { name } of (await listTables(db)).filter(({ key }) => key.includes("session_id"))) {
      const others = await db.query(sql`SELECT session_id FROM ${raw(name)} WHERE session_id <> ${kept.id}`);
      expect(others, name).toHaveLength(name === "session_owners" ? doomed.length : 0);
    }
    await expect(deleteSession(db, owner, doomed[0].id)).rejects.toMatchObject({ status: 404 });
  });

  test.each(["transcripts", "all sources"])(
    "a fork neither shows nor counts its deleted parent, from %s",
    async (source) => {
      const { db, owner } = await setUp();
      const fork = recording("fork");
      // Some clients leave no mark on a copied row, so that only the parent's id shows it for one.
      const unmarked = (line) => ({
        ...line,
        payload: { ...line.payload, requestSessionId: undefined },
      });
      await feed(db, source === "transcripts" ? fork.transcripts.map(unmarked) : linesOf(fork));
      const [parentId, forkId] = fork.truth.sessions.map(({ id }) => id);
      const before = (await figures(db)).filter(({ id }) => id === forkId);
      const parentsPrompt = fork.hooks.find(({ payload }) => payload.prompt).payload.prompt;

      await deleteSession(db, owner, parentId);
      await projectPending(db);
      expect(await figures(db)).toEqual(before);
      expect(await tablesHolding(db, parentsPrompt)).toEqual([]);
    },
  );

  test("a person leaves no name and no session, and cannot import them again", async () => {
    const { db, owner } = await setUp();
    const mallow = await testPerson(db, "mallow");
    await saveRetention(db, mallow.viewer, { contentDays: null, figuresDays: null });
    await feed(db, [prompt("theirs", 1, "their words")], mallow.sender);
    await feed(db, [prompt("other", 1, "other words")]);

    await deletePerson(db, owner, mallow.viewer.personId);
    expect(await tablesHolding(db, "mallow")).toEqual([]);
    expect(await tablesHolding(db, "their words")).toEqual([]);
    expect(await tablesHolding(db, mallow.viewer.personId)).toEqual(["audit_entries"]);

    const { sender } = await testPerson(db, "mallow");
    expect(await ingestRecords(db, sender, [prompt("theirs", 1, "their words")])).toMatchObject({ duplicates: 1 });
    expect(await figures(db)).toMatchObject([{ id: "other" }]);
    await expect(deletePerson(db, owner, owner.personId)).rejects.toThrow("yourself");
  });

  test("every table with a person's rows is known to the deletion", async () => {
    const tables = await listTables(await testDb());
    const personal = tables.filter(
      ({ key, columns }) => key[0] !== "session_id" && columns.some(({ name }) => name === "person_id"),
    );
    expect(personal.map(({ name }) => name).sort()).toEqual(PERSON_TABLES.toSorted());
  });
});
