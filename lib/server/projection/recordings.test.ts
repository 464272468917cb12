import { expect, test } from "vitest";
import { deriveSessions } from "@/lib/derive/testing/derive-records";
import { testDb } from "@/lib/server/testing";
import { allRecordings, feed } from "./testing";

/** An absent field is stored as null, and a time as a date. */
const asStored = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([field, value]) => [
      field,
      /^at$|At$|Through$/.test(field) && value ? new Date(value) : JSON.parse(JSON.stringify(value ?? null)),
    ]),
  );

const plain = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([field, value]) => [field, typeof value === "bigint" ? Number(value) : value]),
  );

test("the tables hold what derive yields for the recordings, also when hooks are sent twice", async () => {
  const db = await testDb();
  const [otlp, transcripts, hooks] = ["otlp", "transcripts", "hooks"].map((source) =>
    allRecordings().flatMap((recording) => recording[source]),
  );
  for (const records of [otlp, transcripts, hooks, hooks]) await feed(db, records);

  for (const [sessionId, { session, rows }] of Object.entries(deriveSessions([...otlp, ...transcripts, ...hooks]))) {
    // What a session waits for and its teams are spread over several columns.
    const { wait: _wait, reportedTeams: _teams, ...figures } = session;
    expect(await db.prisma.session.findFirst({ where: { sessionId } }).then(plain)).toMatchObject(asStored(figures));
    for (const [model, table] of Object.entries({ request: "requests", switch: "switches", block: "blocks" })) {
      const stored = await db.prisma[model].findMany({
        where: { sessionId },
        orderBy: [{ segment: "asc" }, { position: "asc" }],
      });
      expect(stored.map(plain)).toMatchObject(rows[table].map(asStored));
    }
  }
  expect(await db.prisma.fault.findMany()).toEqual([]);
});
