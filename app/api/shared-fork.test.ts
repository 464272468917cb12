import { expect, test } from "vitest";
import { feed, recording } from "@/lib/server/projection/testing";
import { setSharing } from "@/lib/server/team/sharing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { MARKER, marked } from "./testing/marked-records";
import { allAnswersOn } from "./testing/read-routes";

const { truth, hooks, transcripts, otlp } = recording("fork");
const [parentId, forkId] = truth.sessions.map(({ id }) => id);
const isParents = ({ payload }) => (payload.session_id ?? payload.sessionId ?? payload["session.id"]) === parentId;
const parentRows = new Set(transcripts.filter(isParents).map(({ id }) => id));
/** With `OTEL_LOG_RAW_API_BODIES`, each request of a fork repeats the conversation so far. */
const requestBody = {
  ...otlp.findLast((line) => !isParents(line)),
  id: "request-body",
  payload: { "session.id": forkId, "event.name": "api_request_body", body: MARKER },
};

test.each([
  ["from every source", [...hooks, ...transcripts, ...otlp, requestBody]],
  ["from transcripts alone", transcripts],
  ["whose parent is not stored", [...hooks, ...transcripts].filter((line) => !isParents(line))],
])("sharing a fork %s gives out nothing of its parent, on any route", { timeout: 60_000 }, async (_name, lines) => {
  const db = await testDb();
  const [ada, bo] = [await testPerson(db, "ada"), await testPerson(db, "bo")];
  const records = lines.map((line) => (isParents(line) || parentRows.has(line.id) ? marked(line) : line));
  await feed(db, records, ada.sender);
  await setSharing(db, ada.viewer, forkId, true);

  const theirs = await allAnswersOn(db, forkId, bo.adminToken);
  expect(theirs.filter(({ text }) => text.includes(MARKER)).map(({ path }) => path)).toEqual([]);

  const exportIn = (answers) => answers.find(({ path, query }) => path.endsWith("/export") && query.format === "json");
  const shared = JSON.parse(exportIn(theirs).text);
  expect(shared.records.map(({ id }) => id)).toEqual(expect.arrayContaining(shared.spans.flatMap((s) => s.recordIds)));
  expect(JSON.stringify(shared.records)).toContain("They pass.");
  const own = JSON.parse(exportIn(await allAnswersOn(db, forkId, ada.adminToken)).text);
  const idsOf = (some) => new Set(some.map(({ id }) => id));
  expect(idsOf(own.records)).toEqual(idsOf(records.filter((line) => !isParents(line))));
});
