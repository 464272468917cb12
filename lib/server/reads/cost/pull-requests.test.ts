import { expect, test } from "vitest";
import { GET as costRoute } from "@/app/api/v1/cost/route";
import { GET as requestsRoute } from "@/app/api/v1/requests/route";
import { GET as changesRoute } from "@/app/api/v1/sessions/[id]/changes/route";
import { sql } from "@/lib/server/db";
import { feed } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { installViews } from "@/lib/server/views/install";
import { read, readAll } from "../testing/read-api";
import { Script } from "./testing/script";

const db = await testDb();
await installViews(db);
const ada = await testPerson(db, "ada", "owner");
const START = Date.parse("2027-01-02T09:00:00Z");
const urlOf = (number) => `https://example.com/acme/shop/pull/${number}`;

/**
 * A step every four minutes, so that quarter hours hold several. `on x` checks out a branch, `created 1` is a `gh pr`
 * command and `link 1` a `pr-link` row. A request is `>` and the pull request that it must count toward, if any.
 */
const SESSIONS: [story: string, minute: number, steps: string, repo?: string][] = [
  ["starts on main", 0, "on main, >1, on vat, >1, created 1, link 1, >1, on main, >, link 1, >"],
  ["prepared that branch", -500, "on vat, >1"],
  ["answers its review and goes on", 100, "on vat, >1, on next, >2, created 2, >2"],
  ["has that branch in another project", 0, "on vat, >", "example.com/acme/other"],
  ["opens two from one branch", 0, "on two, >3, created 3, >4, >4, created 4, >4"],
  ["opens one from that branch meanwhile", 1, "on two, >5, >5, created 5, >5"],
  ["opens one from main", 0, "on main, >6, created 6, >6"],
  ["only works on main", 0, "on main, >, >"],
  ["reviews one", 200, "on main, >1, commented 1, >1"],
  ["comments on one while making another", 0, "on own, >7, commented 1, >7, created 7"],
  ["is only linked", 0, "on linked, >8, link 8, >8"],
];

const wanted = [];
for (const [id, minute, steps, repo = "example.com/acme/shop"] of SESSIONS) {
  let branch: string;
  const lines = steps.split(", ").flatMap((step, index) => {
    const [verb, subject] = step.split(/ |(?<=>)/);
    const at = START + (minute + 4 * index) * 60_000;
    if (verb === "on") branch = subject;
    const script = new Script(id, at, { repo, branch });
    if (verb === ">") {
      // Each request has a bit of its own, so that a sum shows which ones are in it.
      const output = 2 ** wanted.length;
      wanted.push({ at, output, url: subject ? urlOf(subject) : null });
      script.turn(0, "claude-sonnet-4-6", { output });
    } else if (verb === "link") {
      const payload = { type: "pr-link", sessionId: id, prNumber: Number(subject), prUrl: urlOf(subject) };
      script.lines.push({ at: new Date(at).toISOString(), source: "transcript", payload });
    } else if (verb !== "on") {
      const tool_response = { gitOperation: { pr: { number: Number(subject), url: urlOf(subject), action: verb } } };
      script.hook(0, "PostToolUse", { tool_name: "Bash", tool_use_id: `call-${index}`, tool_response });
    }
    return script.lines.map((line) =>
      JSON.parse(JSON.stringify({ id: `${id}-0`, ...line }).replaceAll(`${id}-`, `${id}-${index}-`)),
    );
  });
  await feed(db, lines, ada.sender);
}

function outputByUrl(rows) {
  const sums = {};
  for (const { url, output } of rows) sums[url] = (sums[url] ?? 0) + output;
  return sums;
}

test.each([
  ["all time", -Infinity, Infinity],
  ["a period that cuts quarter hours", START + 7 * 60_000, START + 110 * 60_000],
])("over %s, each request counts once, toward its pull request", async (_name, fromMs, toMs) => {
  const period = Number.isFinite(fromMs) && { from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString() };
  const rows = await readAll(costRoute, ada, { groupBy: "pullRequest", ...period });
  expect(outputByUrl(rows.map(({ key, tokens }) => ({ url: key, output: tokens.output })))).toEqual(
    outputByUrl(wanted.filter(({ at }) => at >= fromMs && at < toMs)),
  );
});

test("the view and the list of requests agree with it", async () => {
  const rows = await db.query(sql`SELECT url, output_tokens AS output FROM figures.pull_request_costs`);
  expect(outputByUrl(rows)).toEqual(outputByUrl(wanted));
  const listed = await readAll(requestsRoute, ada, { pullRequest: urlOf(1) });
  expect(outputByUrl(listed.map(({ usage }) => ({ url: "first", ...usage }))).first).toBe(
    outputByUrl(wanted)[urlOf(1)],
  );
});

test("a repeated link adds nothing, and one without a call is listed", async () => {
  const listedIn = async (id) => (await read(changesRoute, ada, {}, { id })).pullRequests;
  expect(await listedIn("starts on main")).toMatchObject([{ number: 1, actions: ["created"] }]);
  expect(await listedIn("is only linked")).toMatchObject([{ number: 8, url: urlOf(8), spanId: null }]);
});
