import { expect, test, vi } from "vitest";
import { sql } from "@/lib/server/db";
import { decodeFacts, encodeChunks, toStorable } from "@/lib/server/store/chunk";
import { testDb } from "@/lib/server/testing";
import { allRecordings, feed, TEST_SENDER } from "../testing";
import { sessionRecords } from "../testing/builders";
import { factsIn } from "./chunk-facts";

vi.mock("@/lib/server/store/chunk", async (original) => {
  const real = await original();
  function freeze(value) {
    if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(freeze);
    return value;
  }
  return { ...real, decodeFacts: vi.fn(async (chunk) => freeze(await real.decodeFacts(chunk))) };
});

test("a small chunk is opened once, and its texts are forgotten when they expire", async () => {
  const line = sessionRecords("s").hook(0, "UserPromptSubmit", { prompt: "private words" });
  const [chunk] = await encodeChunks({ sessionId: "s", ...TEST_SENDER }, [toStorable(line)]);
  await factsIn(chunk);
  expect(JSON.stringify(await factsIn(chunk))).toContain("private words");
  expect(decodeFacts).toHaveBeenCalledTimes(1);
  expect(JSON.stringify(await factsIn({ ...chunk, texts: null }))).not.toContain("private words");
});

test("deriving never changes a fact, which a later round may be given again", async () => {
  const db = await testDb();
  await feed(
    db,
    allRecordings().flatMap(({ hooks, transcripts, otlp }) => [...hooks, ...transcripts, ...otlp]),
  );
  expect(await db.query(sql`SELECT message FROM faults`)).toEqual([]);
  expect(await db.prisma.session.count()).toBe(await db.prisma.sessionOwner.count());
});
