import { expect, test } from "vitest";
import { ruleTestQuerySchema } from "@/lib/model/api/permissions";
import { feed } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { hookSession } from "../testing/hook-session";
import { testRule } from "./test-rule";

test("the pages of a long history test each call once, also where calls share their time", async () => {
  const db = await testDb();
  const { viewer, sender } = await testPerson(db, "ada", "owner");
  const session = hookSession("long").prompt("Go");
  for (let n = 0; n < 2100; n++) {
    const command = n % 3 === 0 ? "git push" : "ls";
    session.event("PreToolUse", { tool_name: "Bash", tool_use_id: `call-${n}`, tool_input: { command } }, 0);
  }
  await feed(db, session.take(), sender);

  const query = ruleTestQuerySchema.parse({ rule: "Bash(git push:*)" });
  const first = await testRule(db, viewer, query);
  const second = await testRule(db, viewer, { ...query, cursor: first.nextCursor });
  expect([first.tested, second.tested, second.nextCursor]).toEqual([2000, 100, null]);
  expect(first.effects.stopped + second.effects.stopped).toBe(700);
});
