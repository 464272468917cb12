import { once } from "node:events";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cleanUpLater } from "../../testing/cleanups";
import { createMemoryDatabase } from "../../testing/memory-database";
import { connect } from "../connect";
import { sql } from "../sql";
import { createRequestReader, simpleQuery } from "./wire";

const SEED = 8;
const STARTUP = Buffer.from([0, 0, 0, 8, 0, 3, 0, 0]);

function message(type, body) {
  const header = Buffer.alloc(5, type);
  header.writeInt32BE(body.length + 4, 1);
  return Buffer.concat([header, body]);
}

const messageOf = (types) => fc.tuple(fc.constantFrom(...types), fc.uint8Array()).map((parts) => message(...parts));
const requests = fc.array(
  fc.tuple(fc.array(messageOf("PBDE")), messageOf("QS")).map(([parts, last]) => Buffer.concat([...parts, last])),
);
const pieceSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

function read(bytes, sizes) {
  const found = [];
  const feed = createRequestReader({ startup: () => found.push("startup"), request: (own) => found.push(own) });
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const size = sizes[turn % sizes.length];
    feed(bytes.subarray(at, at + size));
    at += size;
  }
  return found;
}

test("however the bytes are cut, the engine gets each whole request and never part of one", () => {
  fc.assert(
    fc.property(requests, pieceSizes, fc.nat(), (sent, sizes, cut) => {
      const unfinished = Buffer.concat([message("P", Buffer.from("SELECT 1")), message("S", Buffer.alloc(0))]);
      const bytes = Buffer.concat([STARTUP, ...sent, unfinished.subarray(0, cut % unfinished.length)]);
      expect(read(bytes, sizes)).toEqual(["startup", ...sent]);
    }),
    { seed: SEED },
  );
});

test("bytes that are no protocol are read to their end, and alike however they are cut", () => {
  const garbage = fc.array(fc.constantFrom(0, 0, 0, 0, 0, 1, 4, 6, 81, 83, 255), { maxLength: 300, size: "max" });
  fc.assert(
    fc.property(garbage, pieceSizes, (values, sizes) => {
      const bytes = Buffer.concat([STARTUP, Buffer.from(values)]);
      expect(read(bytes, sizes)).toEqual(read(bytes, [bytes.length]));
    }),
    { seed: SEED, numRuns: 500 },
  );
});

test("clients that commit, roll back, fail or drop at any byte leave exactly what was committed", async () => {
  const { config, drop } = await createMemoryDatabase();
  const db = connect(config);
  cleanUpLater(() => db.close().then(drop));
  await db.query(sql`CREATE TABLE numbers (n integer)`);

  async function dropMidway(n, cut) {
    const socket = config.stream().connect();
    await once(socket, "connect");
    const commit = simpleQuery("COMMIT");
    const begun = simpleQuery(`BEGIN; INSERT INTO numbers VALUES (${n})`);
    socket.resume().end(Buffer.concat([STARTUP, begun, commit.subarray(0, cut % commit.length)]));
    await once(socket, "close");
  }

  const act = ([ending, cut], n) =>
    ending === "drop"
      ? dropMidway(n, cut)
      : db.transaction(async (tx) => {
          await tx.query(sql`INSERT INTO numbers VALUES (${n})`);
          expect(await tx.query(sql`SELECT ${n}::int AS n`)).toEqual([{ n }]);
          if (ending === "fail") await tx.query(sql`SELECT 1 / 0`);
          if (ending === "roll back") throw new Error("changed my mind");
        });

  const clients = fc.array(fc.tuple(fc.constantFrom("commit", "roll back", "fail", "drop"), fc.nat()), {
    size: "medium",
  });
  await fc.assert(
    fc.asyncProperty(clients, async (plans) => {
      await Promise.allSettled(plans.map(act));
      const kept = await db.query(sql`WITH gone AS (DELETE FROM numbers RETURNING n) SELECT n FROM gone ORDER BY n`);
      expect(kept).toEqual(plans.flatMap(([ending], n) => (ending === "commit" ? { n } : [])));
    }),
    { seed: SEED, numRuns: 15 },
  );
});
