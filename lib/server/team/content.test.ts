import { expect, onTestFinished, test, vi } from "vitest";
import { HOUR_MS } from "@/lib/common/time";
import { sql } from "@/lib/server/db";
import { testDb } from "@/lib/server/testing";
import { auditExcerpts } from "./content";
import { testPerson } from "./testing/test-person";

test("a list is logged once an hour for those who read everything, and not for a member or someone alone", async () => {
  const db = await testDb();
  const now = vi.spyOn(Date, "now").mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  const logged = () => db.query(sql`SELECT actor, action, target FROM audit_entries`);

  const { viewer: owner } = await testPerson(db, "olga", "owner");
  await auditExcerpts(db, owner, "search");
  expect(await logged()).toEqual([]);

  const { viewer: member } = await testPerson(db, "ada");
  await Promise.all([owner, owner, member].map((viewer) => auditExcerpts(db, viewer, "search")));
  expect(await logged()).toEqual([{ actor: owner.email, action: "excerpts.read", target: "search" }]);

  now.mockReturnValue(HOUR_MS);
  await auditExcerpts(db, owner, "search");
  expect(await logged()).toHaveLength(2);
});
