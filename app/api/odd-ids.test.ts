import { expect, test } from "vitest";
import { isJsonObject } from "@/lib/model/record";
import { feed, recording } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { allAnswersOn } from "./testing/read-routes";

/** A session's own id is refused at ingest if Postgres cannot hold it. */
const ID_OR_NAME = /^(?!session|requestSession)(?:.*(?:[iI]d|ID|[mM]odel)|agent_type|hookName|gitBranch|cwd)$/;

function spoil(value: unknown, odd: string, field = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => spoil(item, odd, field));
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, spoil(inner, odd, key)]));
  return typeof value === "string" && ID_OR_NAME.test(field) ? value + odd : value;
}

test.each([
  ["a NUL", "\0"],
  ["half a surrogate pair", "\ud83d"],
])("with %s in every id, each route answers in full", { timeout: 60_000 }, async (_name, odd) => {
  const db = await testDb();
  const ada = await testPerson(db, "ada");
  const { truth, hooks, transcripts, otlp } = recording("fork");
  const lines = [...hooks, ...transcripts, ...otlp].map((line) => ({ ...line, payload: spoil(line.payload, odd) }));
  await feed(
    db,
    lines.toSorted((a, b) => a.at.localeCompare(b.at)),
    ada.sender,
  );

  const answers = await allAnswersOn(db, truth.sessions[0].id, ada.adminToken);
  const plain = answers.filter(({ path }, index) => path.includes("{") || answers[index - 1]?.path !== path);
  expect(plain.filter(({ status }) => status !== 200)).toEqual([]);
  expect(answers.filter(({ status }) => status >= 500)).toEqual([]);
  const markdown = answers.find(({ query }) => query.format === "markdown").text;
  for (const part of ["Permission to use Bash", "Carrying on."]) expect(markdown).toContain(part);

  // A page puts the ids into addresses.
  const timeline = JSON.parse(answers.find(({ path }) => path.endsWith("/timeline")).text);
  for (const { id } of timeline.items) expect(encodeURIComponent(id)).not.toContain("%00");
});

test("a call with a NUL in its id keeps its input and output", async () => {
  const db = await testDb();
  const ada = await testPerson(db, "ada");
  const { truth, transcripts } = recording("fork");
  await feed(
    db,
    transcripts.map((line) => ({ ...line, payload: spoil(line.payload, "\0") })),
    ada.sender,
  );
  const answers = await allAnswersOn(db, truth.sessions[0].id, ada.adminToken);
  const markdown = answers.find(({ query }) => query.format === "markdown").text;
  expect(markdown).toMatch(/Command:\n\n```text\nrm .*Permission to use Bash/s);
}, 60_000);
