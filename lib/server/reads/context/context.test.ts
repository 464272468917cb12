import { expect, test } from "vitest";
import { GET as advice } from "@/app/api/v1/cost/advice/route";
import { GET as contextCosts } from "@/app/api/v1/cost/context/route";
import { GET as cost } from "@/app/api/v1/cost/route";
import { GET as history } from "@/app/api/v1/sessions/[id]/context/history/route";
import { GET as context } from "@/app/api/v1/sessions/[id]/context/route";
import { sumOf } from "@/lib/common/lists";
import { COSTLIEST_ITEMS } from "@/lib/display/cost/context";
import { costReasons } from "@/lib/display/cost/reasons";
import { CONTEXT_GROUPS } from "@/lib/model/context";
import { sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { projectPending } from "@/lib/server/projection";
import { feed } from "@/lib/server/projection/testing";
import { secondsIn, sessionRecords } from "@/lib/server/projection/testing/builders";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { expireContent } from "@/lib/server/upkeep/retention/expire-content";
import { installViews } from "@/lib/server/views/install";
import { read } from "../testing/read-api";

const s = sessionRecords("full");
const SESSION = { id: "full" };
/** Opus 5's dollars for a token. */
const [WRITE, READ] = [6.25e-6, 0.5e-6];
const text = (tokens: number) => "word".repeat(tokens);
const says = (seconds, cache_read_input_tokens, cache_creation_input_tokens, name?: string) =>
  s.answer(
    seconds,
    `m${seconds}`,
    { input_tokens: 0, output_tokens: 20, cache_read_input_tokens, cache_creation_input_tokens },
    { content: name ? [{ type: "tool_use", id: `t${seconds}`, name, input: { file_path: "/rates.js" } }] : [] },
  );
const result = (seconds, content) =>
  s.prompt(seconds + 1, [{ type: "tool_result", tool_use_id: `t${seconds}`, content }]);
const files = [
  { path: "/work/shop/wombat/CLAUDE.md", type: "Project", content: text(5995) },
  { path: "/home/wombat/.claude/CLAUDE.md", type: "User", content: text(95) },
];
const briefing = { type: "hook_success", hookEvent: "SessionStart", command: "wombat.sh", content: text(45) };
const FILE = `1\t${text(980).slice(2)}`;

const RECORDS = [
  s.prompt(0, "Go", { cwd: "/work/shop" }),
  s.row(0, { type: "attachment", cwd: "/work/shop", attachment: { type: "instructions", files } }),
  s.row(0, { type: "attachment", attachment: briefing }),
  says(10, 0, 10_000, "mcp__tracker__get_issue"),
  result(10, text(19_980)),
  says(20, 10_000, 20_020, "Read"),
  result(20, FILE),
  says(30, 30_020, 1020, "Read"),
  result(30, FILE),
  says(40, 31_040, 1020),
];
const TRACKER_USD = 20_000 * (WRITE + 2 * READ);

const db = await testDb();
const [ada, bo] = [await testPerson(db, "ada"), await testPerson(db, "bo")];
await feed(db, [...RECORDS, sessionRecords("hooks").hook(0, "UserPromptSubmit", { prompt: "Go" })], ada.sender);

test("a session lists what its context holds, largest first, page by page", async () => {
  const first = await read(context, ada, { limit: 2 }, SESSION);
  const { items: rest } = await read(context, ada, { cursor: first.nextCursor }, SESSION);
  expect(first.items).toMatchObject([
    {
      kind: "tool_result",
      name: "mcp__tracker__get_issue",
      spanId: "t10",
      tokens: 20_000,
      requests: 3,
      estimated: false,
    },
    { kind: "instructions", name: "wombat/CLAUDE.md", spanId: null, tokens: 6000, requests: 4, estimated: true },
  ]);
  expect(first.items[0].usd).toBeCloseTo(TRACKER_USD, 8);
  expect(sumOf([...first.items, ...rest], ({ tokens }) => tokens)).toBe(32_060);
  expect((await read(context, ada, { span: "t30" }, SESSION)).items).toMatchObject([{ kind: "reread", tokens: 1000 }]);
  expect((await read(context, ada, { span: "m20" }, SESSION)).items.map(({ spanId }) => spanId)).toEqual([
    "t10",
    "m10",
    "m20",
  ]);
  const { requests } = await read(history, ada, {}, SESSION);
  expect(requests.map(({ kinds }) => kinds.tool_result)).toEqual([undefined, 20_000, 21_000, 21_000]);
});

test("hooks alone give no items, and an unknown thread is refused", async () => {
  expect((await read(context, ada, {}, { id: "hooks" })).items).toEqual([]);
  const response = await call(context, { token: ada.readToken, params: SESSION, query: { thread: "nobody" } });
  expect([response.status, (await response.json()).error.message]).toEqual([404, expect.stringContaining("thread")]);
});

test("each grouping adds up to the total, also in periods that cut through a quarter of an hour", async () => {
  const trackerUsd = [];
  for (const period of [{}, { to: secondsIn(25) }, { from: secondsIn(25) }]) {
    const costs = await read(contextCosts, ada, period);
    for (const group of CONTEXT_GROUPS) expect(sumOf(costs[group], ({ usd }) => usd)).toBeCloseTo(costs.costUsd, 8);
    const { items } = await read(cost, ada, { ...period, groupBy: "mcpServer" });
    expect(sumOf(items, ({ costUsd }) => costUsd)).toBeCloseTo(costs.costUsd, 8);
    expect(items.find(({ key }) => key === "tracker").costUsd).toBeCloseTo(costs.mcpServer[0].usd, 8);
    expect(items.find(({ key }) => key === null).costUsd).toBeGreaterThan(0);
    trackerUsd.push(costs.mcpServer[0].usd);
  }
  expect([trackerUsd[0], trackerUsd[1] + trackerUsd[2]]).toEqual([1, 2].map(() => expect.closeTo(TRACKER_USD, 8)));
});

test("advice prices a long instruction file, a reread and a server's results, and Why? leads with the result", async () => {
  const { items } = await read(advice, bo);
  expect(Object.fromEntries(items.map(({ id, savingUsd }) => [id, savingUsd]))).toMatchObject({
    "long-instructions": expect.closeTo(3500 * (WRITE + 3 * READ), 8),
    rereads: expect.closeTo(1000 * WRITE, 8),
    "mcp-results": expect.closeTo(TRACKER_USD / 2, 8),
  });
  const byCause = await read(cost, ada, { groupBy: "cause" });
  const costliest = await read(context, ada, COSTLIEST_ITEMS, SESSION);
  expect(costReasons(byCause.items, items, costliest.items)).toEqual([
    expect.stringMatching(
      /^One result of tracker: get_issue was 20,000 tokens and cost \$0\.1[45] over 3 requests: \d+/,
    ),
    expect.stringMatching(/^Every request/),
    expect.stringMatching(/^Smaller results from the MCP server tracker/),
  ]);
});

test("a path or command is for those who may read the session, is in no figures view, and expires while its size stays", async () => {
  const fileOf = async (person) => (await read(contextCosts, person)).instructions[0];
  const own = await fileOf(ada);
  expect(own).toMatchObject({ key: "wombat/CLAUDE.md", project: "shop", items: 1, tokens: 6000 });
  expect(await fileOf(bo)).toEqual({ ...own, key: "Project instructions" });
  expect(await read(contextCosts, ada)).toMatchObject({
    instructions: [own, { key: "/home/wombat/.claude/CLAUDE.md", project: null }, { key: null }],
    hook: [{ key: "wombat.sh", tokens: 50 }, { key: null }],
  });
  expect(JSON.stringify([await read(advice, bo), await read(contextCosts, bo)])).not.toContain("wombat");
  await installViews(db);
  expect(JSON.stringify(await db.query(sql`SELECT * FROM figures.context`))).not.toContain("wombat");
  expect(await db.query(sql`SELECT label, tokens FROM content.context WHERE name = 'Project'`)).toEqual([
    { label: own.key, tokens: 6000 },
  ]);

  await expireContent(db, new Date(secondsIn(100)));
  await projectPending(db);
  expect(await fileOf(ada)).toEqual({ ...own, key: "Project instructions" });
  expect((await read(contextCosts, ada)).hook[0]).toMatchObject({ key: "SessionStart hook", tokens: 50 });
  const { items } = await read(context, ada, {}, SESSION);
  expect(JSON.stringify(items)).not.toContain("wombat");
  expect(items[1]).toMatchObject({ name: "Project instructions", tokens: 6000 });
  expect(items.filter(({ kind }) => kind === "reread")).toMatchObject([{ summary: null, tokens: 1000 }]);
});

test("a server's results are weighed against the prompts that carried them, and not against other work", async () => {
  const other = sessionRecords("other");
  const large = { input_tokens: 0, output_tokens: 20, cache_creation_input_tokens: 900_000 };
  await feed(db, [other.prompt(0, "Go"), other.answer(10, "large", large)], bo.sender);
  const carriedUsd = 32_060 * WRITE + 71_060 * READ;
  expect((await read(advice, bo)).items.find(({ id }) => id === "mcp-results")).toMatchObject({
    savingUsd: expect.closeTo(TRACKER_USD / 2, 8),
    assumption: expect.stringContaining(`were ${Math.round((100 * TRACKER_USD) / carriedUsd)}%`),
  });
});
