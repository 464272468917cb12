import { describe, expect, test } from "vitest";
import { inPiecesOf, sumOf } from "@/lib/common/lists";
import { toUsd } from "@/lib/model/usage";
import { sql } from "@/lib/server/db";
import { ingestRecords } from "@/lib/server/ingest";
import { ingestLogs } from "@/lib/server/ingest/otlp";
import { getSession } from "@/lib/server/reads/sessions/get-session";
import { countSessions } from "@/lib/server/store/count-sessions";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { otlpRequestsOf } from "@/lib/server/testing/recording-files";
import { logRecordsOf } from "@/lib/sources/otlp/logs";
import { projectPending } from "..";
import { feed, recording, TEST_SENDER } from "../testing";

const { truth, hooks, transcripts } = recording("plain");
const [{ id, costUsd, prompts }] = truth.sessions;

/** As Claude Code sends them with OTEL_METRICS_INCLUDE_SESSION_ID=false. */
const exports = otlpRequestsOf("plain")
  .filter(({ path }) => path === "/v1/logs")
  .map(({ body }) =>
    JSON.parse(JSON.stringify(body), (key, value) =>
      key === "attributes" ? value.filter((attribute) => attribute.key !== "session.id") : value,
    ),
  );
const logs = exports.flatMap((body) => [...logRecordsOf(body)]).filter(({ payload }) => payload["prompt.id"]);

const sessionsIn = (db) => db.query(sql`SELECT session_id AS id, cost_nanos AS nanos, sources FROM sessions`);
const totalOf = (sessions) => toUsd(sumOf(sessions, ({ nanos }) => nanos));

describe("telemetry with no session id", () => {
  test("counts by itself, one prompt at a time, and says what is missing", async () => {
    const db = await testDb();
    const { viewer, sender } = await testPerson(db, "ada");
    const answers = [];
    for (const body of exports) answers.push(await ingestLogs(db, sender, body));
    await projectPending(db);
    expect(answers[0].partialSuccess.errorMessage).toContain("OTEL_METRICS_INCLUDE_SESSION_ID");
    const sessions = await sessionsIn(db);
    expect([sessions.length, totalOf(sessions)]).toEqual([prompts, costUsd]);
    const { unknowns } = await getSession(db, viewer, sessions[0].id, new Date());
    expect(unknowns[0]).toContain("OTEL_METRICS_INCLUDE_SESSION_ID");
  });

  const [early, late] = inPiecesOf(Math.ceil(logs.length / 2), logs);
  test.each([
    ["before the transcript", [logs, transcripts]],
    ["after the hooks, and twice", [hooks, logs, logs]],
    ["with them", [[...logs, ...hooks]]],
    ["around them", [early, hooks, late, transcripts]],
  ])("joins its session and counts once, arriving %s", async (_name, batches) => {
    const db = await testDb();
    for (const batch of batches) await feed(db, batch);
    const sessions = await sessionsIn(db);
    expect(sessions).toMatchObject([{ id, sources: expect.arrayContaining(["otlp"]) }]);
    expect([totalOf(sessions), await countSessions(db)]).toEqual([costUsd, 1]);
  });

  test("does not join another person's session", async () => {
    const db = await testDb();
    await feed(db, early);
    await ingestRecords(db, { ...TEST_SENDER, personId: "other" }, hooks);
    await feed(db, late);
    expect((await sessionsIn(db)).find((session) => session.id === id).sources).toEqual(["hook"]);
  });
});
