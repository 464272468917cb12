import fc from "fast-check";
import { expect, test } from "vitest";
import { sql } from "@/lib/server/db";
import { ingestRecords } from "@/lib/server/ingest";
import { testDb } from "@/lib/server/testing";
import { sessionFieldOf } from "@/lib/sources";
import { toMetadata } from "@/lib/sources/metadata";
import { logRecordsOf } from "@/lib/sources/otlp/logs";
import { selectTranscriptRow } from "@/lib/sources/transcript/select";
import { projectPending } from ".";
import { allRecordings, TEST_SENDER } from "./testing";

const SEED = 20_270_102;
const recordings = allRecordings().map(({ hooks, transcripts, otlp }) => [...hooks, ...transcripts, ...otlp]);

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(-1, 0.5, 2 ** 31 - 1, 1e308, "", "\0", "\ud800", "__proto__", "toString", "x".repeat(5000), [null], {
    toString: 1,
  }),
);

/** Replaces about one value in thirty, at any depth. */
function damage(value, dice, oddValues) {
  if (dice.next().value % 30 === 0) return structuredClone(oddValues.next().value);
  if (Array.isArray(value)) return value.map((item) => damage(item, dice, oddValues));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, damage(item, dice, oddValues)]));
}

const chance = [fc.infiniteStream(fc.noBias(fc.nat())), fc.infiniteStream(oddValue)];

test("records with fields of any type are stored and derived without a fault", async () => {
  const db = await testDb();
  let run = 0;
  const property = fc.asyncProperty(fc.constantFrom(...recordings), ...chance, async (lines, dice, oddValues) => {
    const sessionId = `fuzz-${run++}`;
    const damaged = lines.map((line) => ({
      ...line,
      payload: { ...damage(line.payload, dice, oddValues), [sessionFieldOf(line.source ?? "hook")]: sessionId },
    }));
    for (const line of damaged) {
      toMetadata(line);
      if (line.source === "transcript") selectTranscriptRow(structuredClone(line.payload), line.at);
    }
    expect((await ingestRecords(db, TEST_SENDER, damaged)).rejected).toEqual([]);
    await projectPending(db);
    expect(await db.query(sql`SELECT * FROM faults`)).toEqual([]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 150, endOnFailure: true });
}, 120_000);

test("an OTLP export of any shape maps to records or to nothing", () => {
  const attribute = (value) => ({ key: "name", value });
  const values = [
    { intValue: "1" },
    { arrayValue: { values: [{ boolValue: true }] } },
    { kvlistValue: { values: [attribute({})] } },
  ];
  const log = {
    timeUnixNano: "1798879885210000000",
    body: { stringValue: "event" },
    attributes: values.map(attribute),
  };
  const request = {
    resourceLogs: [{ resource: { attributes: values.map(attribute) }, scopeLogs: [{ logRecords: [log, log] }] }],
  };
  const property = fc.property(...chance, (dice, oddValues) => {
    for (const record of logRecordsOf({ ...damage(request, dice, oddValues) }))
      expect(record.id).toMatch(/^o[\w-]{27}$/);
  });
  fc.assert(property, { seed: SEED, numRuns: 2000 });
});

test("no text of the recordings' users or tools survives the metadata level", () => {
  const kept = JSON.stringify(
    recordings.flat().map((line) => toMetadata({ ...line, payload: { ...line.payload, addedLater: "cart" } })),
  );
  for (const word of [
    "cart",
    "deploy",
    "check.sh",
    "Friday",
    "customer",
    "private",
    "budget",
    "notes",
    "orders",
    "rm -r",
  ]) {
    expect(kept.replaceAll(/"id":"[^"]*"/g, "")).not.toContain(word);
  }
});
