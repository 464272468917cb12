import { expect, test } from "vitest";
import { START, settingsRecord, turnRecords } from "@/lib/derive/blocks/testing/turn";
import { hookRunsQuerySchema } from "@/lib/model/api/hooks";
import { projectPending } from "@/lib/server/projection";
import { allRecordings, feed } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { expireContent } from "@/lib/server/upkeep/retention/expire-content";
import { getHookHealth } from "./hook-health";
import { listHookRuns } from "./list-runs";

async function served(lines) {
  const db = await testDb();
  const { viewer } = await testPerson(db, "owner", "owner");
  await feed(db, lines);
  const runs = async (query) =>
    (await listHookRuns(db, viewer, hookRunsQuerySchema.parse({ limit: 1000, ...query }))).items;
  return { db, runs, health: () => getHookHealth(db, viewer, {}) };
}

const hook = (command: string) => ({ event: "PreToolUse", type: "command", command });
const denials = (id: string, ...commands: string[]) => [
  settingsRecord(id, { project: { hooks: commands.map(hook) } }),
  ...turnRecords(id, ["hook Bash ls", "hook Bash pwd", "ran Bash date"]),
];

test("every block and failure is in one row and in its list, before and after content expires", async () => {
  const recorded = allRecordings().flatMap(({ hooks, transcripts, otlp }) => [...hooks, ...transcripts, ...otlp]);
  const { db, runs, health } = await served([
    ...recorded,
    ...denials("one", "a.sh"),
    ...denials("two", "b.sh", "c.sh"),
  ]);
  async function expectListsAddUp({ items, unnamed }) {
    for (const { event, command, why, blocks, crashes } of [...items, ...unnamed]) {
      const own = await runs({ event, command, unnamed: why });
      expect(own.filter((run) => run.blocked)).toHaveLength(blocks);
      expect(own.filter((run) => run.outcome === "crashed")).toHaveLength(crashes);
    }
  }
  const before = await health();
  await expectListsAddUp(before);
  expect(before.totals.blocks).toBe(await db.prisma.block.count({ where: { by: "hook" } }));
  expect(before.items.find(({ command }) => command === "a.sh")).toMatchObject({ runs: 3, blocks: 2 });
  expect(new Set(before.unnamed.map(({ why }) => why))).toEqual(new Set(["unrecorded"]));

  await expireContent(db, new Date("2030-01-01"));
  await projectPending(db);
  const after = await health();
  await expectListsAddUp(after);
  expect(after).toMatchObject({ items: [], totals: before.totals });
  expect(after.unnamed.filter(({ why }) => why === "unrecorded")).toEqual(before.unnamed);
});

test("the switch guard's questions show with their answers", async () => {
  const stdout = JSON.stringify({ hookSpecificOutput: { hookEventName: "PreModelSwitch", permissionDecision: "ask" } });
  const line = (seconds: number, payload: object, source = "hook") => ({
    id: `${source}-${seconds}`,
    at: new Date(START + seconds * 1000).toISOString(),
    source,
    payload: { session_id: "s", ...payload },
  });
  const change = (to_model: string) => ({ from_model: "claude-sonnet-4-6", to_model, source: "command" });
  const asked = (seconds: number, to: string) => [
    line(seconds, { hook_event_name: "PreModelSwitch", ...change(to) }),
    line(
      seconds,
      { type: "hook-run", hook_event_name: "PreModelSwitch", command: "hookscope guard", exit_code: 0, stdout },
      "collector",
    ),
  ];
  const { runs, health } = await served([
    ...asked(0, "claude-opus-4-8"),
    ...asked(60, "claude-opus-4-6"),
    line(70, { hook_event_name: "PostModelSwitch", ...change("claude-opus-4-6") }),
  ]);
  expect((await health()).items).toMatchObject([{ runs: 2, blocks: 0, asks: 2, asksApproved: 1, asksRefused: 1 }]);
  expect((await runs({})).map(({ answer }) => answer)).toEqual(["approved", "refused"]);
});
