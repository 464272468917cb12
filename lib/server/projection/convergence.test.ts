import fc from "fast-check";
import { expect, test } from "vitest";
import { deriveSegment } from "@/lib/derive";
import { inOrder } from "@/lib/derive/facts";
import { initialState } from "@/lib/derive/segment-state";
import { splitSegments } from "@/lib/derive/segments";
import { createPriceBook } from "@/lib/pricing";
import { sql } from "@/lib/server/db";
import { queueRebuild } from "@/lib/server/store";
import { packSession } from "@/lib/server/store/pack";
import { testDb } from "@/lib/server/testing";
import { factsOf, sessionFieldOf } from "@/lib/sources";
import { projectPending } from ".";
import { allRecordings, feed, readTables, recording } from "./testing";

const START = Date.UTC(2027, 0, 1);
const everySource = ({ hooks, transcripts, otlp }) => [...hooks, ...transcripts, ...otlp];
const inSession = (line, id) => ({
  ...line,
  payload: { ...line.payload, [sessionFieldOf(line.source ?? "hook")]: id },
});
const singleSessions = allRecordings().filter(({ truth }) => truth.sessions.length === 1);

/** A second first row would be a rewind to the start of the session. */
function continuing(line, parentUuid) {
  const isFirst = line.payload.parentUuid === null && !line.payload.isSidechain;
  return isFirst ? { ...line, payload: { ...line.payload, parentUuid } } : line;
}

/** The recordings one after another as one session, which spans many segments. */
function longSession(recordings) {
  return recordings.flatMap((one, index) => {
    const lines = everySource(one);
    const shift = START + index * 400_000 - Math.min(...lines.map((line) => Date.parse(line.at)));
    return lines.map((line) => ({
      ...inSession(continuing(line, `end-${index - 1}`), "long"),
      id: `${index}-${line.id}`,
      at: new Date(Date.parse(line.at) + shift).toISOString(),
    }));
  });
}

/** A client that does not name the parent, forked three ways: nothing but the shared ids tells whose rows they are. */
function unmarkedForks() {
  const lines = recording("switch-warm").transcripts.filter((line) => line.payload.type !== "queue-operation");
  const copies = (id, count) => lines.slice(0, count).map((line) => inSession(line, id));
  return [...copies("a-fork", lines.length - 4), ...copies("b-whole", lines.length), ...copies("c-fork", 8)];
}

async function tablesAfter(batches, between = async (_db) => {}) {
  const db = await testDb();
  for (const batch of batches) {
    await feed(db, batch);
    await between(db);
  }
  const tables = await readTables(db);
  await queueRebuild(db);
  await projectPending(db);
  expect(await readTables(db)).toEqual(tables);
  await db.close();
  return tables;
}

function inBatches(lines, sizes) {
  const batches = [];
  for (let start = 0, n = 0; start < lines.length; start += sizes[n++ % sizes.length]) {
    batches.push(lines.slice(start, start + sizes[n % sizes.length]));
  }
  return batches;
}

test("any order, duplication and batching gives the same read tables, and so does a rebuild", async () => {
  const lines = [...longSession(singleSessions.slice(8)), ...everySource(recording("fork")), ...unmarkedForks()];
  const expected = await tablesAfter([lines]);
  expect(expected.spans.at(-1).length).toBeGreaterThan(5);

  const arrival = fc.record({
    sizes: fc.array(fc.integer({ min: 20, max: 400 }), { minLength: 3, maxLength: 6 }),
    order: fc.constantFrom("shuffled", "by time", "as written"),
    keys: fc.infiniteStream(fc.noBias(fc.nat())),
  });
  const property = fc.asyncProperty(arrival, async ({ sizes, order, keys }) => {
    const draw = () => keys.next().value;
    // By time, one record in fifty is a few minutes late.
    const rank = {
      shuffled: draw,
      "by time": (line) => Date.parse(line.at) + (draw() % 50 === 0 ? 900_000 : 0),
      "as written": () => 0,
    };
    const sent = [...lines, ...lines.filter(() => draw() % 10 === 0)]
      .map((line) => ({ line, rank: rank[order](line) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ line }) => line);
    const packSometimes = async (db) => (draw() % 8 === 0 ? packSession(db, "long") : undefined);
    expect(await tablesAfter(inBatches(sent, sizes), packSometimes)).toEqual(expected);
  });
  await fc.assert(property, { seed: 20_270_102, numRuns: 6, endOnFailure: true });
}, 300_000);

test("where a session is cut into segments changes none of its figures", () => {
  const prices = createPriceBook();
  const facts = inOrder(longSession(singleSessions).flatMap(factsOf));
  const derive = (minFacts) => {
    const pieces = splitSegments(facts, minFacts);
    let endState = initialState([], { copiedIds: [] }, prices);
    const rows = pieces.map((piece) => {
      const derived = deriveSegment(piece, endState, prices, piece === pieces.at(-1));
      endState = JSON.parse(JSON.stringify(derived.endState));
      return derived.rows;
    });
    const all = (table) => rows.flatMap((segment) => segment[table]);
    const blocks = all("blocks").map(({ id, by, reason }) => [id, by, reason]);
    return { pieces: pieces.length, figures: [endState.summary, all("requests"), all("switches"), blocks] };
  };
  const [finest, whole] = [derive(1), derive(Infinity)];
  expect([finest.pieces > 30, whole.pieces]).toEqual([true, 1]);
  expect(finest.figures).toEqual(whole.figures);
});

test("one more event leaves the earlier segments as they are", async () => {
  const db = await testDb();
  const lines = longSession(singleSessions).sort((a, b) => a.at.localeCompare(b.at));
  await feed(db, lines.slice(0, -1));
  const versions = () => db.query(sql`SELECT xmin::text FROM segments ORDER BY segment`);
  const before = await versions();
  await feed(db, lines.slice(-1));
  const after = await versions();
  expect(after.slice(0, -1)).toEqual(before.slice(0, -1));
  expect(after.at(-1)).not.toEqual(before.at(-1));
});
