import { beforeEach, expect, test } from "vitest";
import { type Db, raw, sql } from "@/lib/server/db";
import { readMigrations } from "@/lib/server/db/migrate";
import { projectPending } from "@/lib/server/projection";
import { feed } from "@/lib/server/projection/testing";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { writeSetting } from "@/lib/server/settings";
import { queueRebuild } from "@/lib/server/store";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { listAlerts } from "./list";
import { raiseAlerts } from "./raise";

let db: Db;
let ada: Awaited<ReturnType<typeof testPerson>>;
beforeEach(async () => {
  db = await testDb();
  ada = await testPerson(db, "ada", "owner");
});

const hoursAgo = (hours) => Date.now() - hours * 3_600_000;
const play = (session) => feed(db, session.take(), ada.sender);
const BYPASS = { prompt: "Secret", permission_mode: "bypassPermissions" };

function worksAround(id, startMs = hoursAgo(1)) {
  const session = hookSession(id, startMs).prompt("Secret");
  for (const tool_use_id of ["first", "again"]) {
    const call = { tool_name: "Bash", tool_input: { command: "rm Secret.txt" }, tool_use_id };
    session.event("PreToolUse", call).event("PermissionDenied", { ...call, reason: "Secret" });
  }
  return session.call("Bash", { command: "unlink Secret.txt" }).stop();
}

async function alerts() {
  await raiseAlerts(db, new Date());
  return (await listAlerts(db, { limit: 100 })).items;
}

test("a workaround and a bypass are raised once each, without content, also through a rebuild", async () => {
  await play(worksAround("round"));
  const bypassing = hookSession("free").event("UserPromptSubmit", BYPASS);
  await play(bypassing);
  const raised = await alerts();
  expect(raised).toMatchObject([
    { kind: "bypass", path: "/sessions/free", text: expect.stringContaining("ada's session in shop") },
    { kind: "workaround", path: expect.stringContaining("/blocks/round/") },
  ]);
  expect(JSON.stringify(raised)).not.toContain("Secret");
  await play(bypassing.stop().event("UserPromptSubmit", BYPASS));
  await queueRebuild(db);
  await projectPending(db);
  expect(await alerts()).toEqual(raised);
});

test("history raises none: not an old session that goes on, nor an import", async () => {
  await play(worksAround("old", hoursAgo(7)));
  const resumed = hookSession("resumed", hoursAgo(7)).event("UserPromptSubmit", BYPASS).stop();
  await play(resumed.event("UserPromptSubmit", { prompt: "On", permission_mode: "default" }, 6.9 * 3_600_000));
  const { prompt } = sessionRecords("imported");
  const row = prompt(0, "Go", { timestamp: new Date().toISOString(), permissionMode: "bypassPermissions" });
  await feed(db, [row], ada.sender);
  expect(await db.prisma.session.count({ where: { bypassedAt: { not: null } } })).toBe(2);
  expect(await alerts()).toEqual([]);
});

test("the hours before the upgrade raise none, and a session that bypasses on does", async () => {
  await play(worksAround("round"));
  const bypassing = hookSession("free").event("UserPromptSubmit", BYPASS).stop();
  await play(bypassing);
  const { script } = readMigrations().find(({ name }) => name === "0032_waiting");
  await db.query(sql`${raw(script.slice(script.indexOf("INSERT")))}`);
  expect(await alerts()).toEqual([]);
  await play(bypassing.event("UserPromptSubmit", BYPASS, 120_000));
  expect(await alerts()).toMatchObject([{ kind: "bypass" }]);
});

test("each is on in settings that predate it, can be turned off, and goes to the webhook", async () => {
  const earlier = { rewriteAboveUsd: 5, denialsPerBurst: 10, failedOpen: true, webhookUrl: "http://127.0.0.1:9/" };
  await play(worksAround("round").event("UserPromptSubmit", BYPASS));
  await writeSetting(db, "alerts", { ...earlier, workaround: false, bypass: false });
  expect(await alerts()).toEqual([]);
  await writeSetting(db, "alerts", earlier);
  expect((await alerts()).map(({ delivery }) => delivery)).toEqual(["pending", "pending"]);
});
