import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { turnRecords } from "@/lib/derive/blocks/testing/turn";
import { projectPending } from "@/lib/server/projection";
import { feed } from "@/lib/server/projection/testing";
import { groupBlocks } from "@/lib/server/reads/blocks/group-blocks";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { expireContent } from "@/lib/server/upkeep/retention/expire-content";
import { setExpected } from "./expected-blocks";

async function twoProjects() {
  const db = await testDb();
  const { viewer } = await testPerson(db, "owner", "owner");
  for (const name of ["shop", "blog"]) {
    const lines = turnRecords(name, ["rule Bash git push"]);
    await feed(
      db,
      lines.map((line) => ({ ...line, payload: { ...line.payload, cwd: `/home/dev/${name}` } })),
    );
  }
  const groups = async (query) => (await groupBlocks(db, viewer, { groupBy: "shape", limit: 10, ...query })).items;
  const unexpected = async () =>
    Object.fromEntries((await groups({ groupBy: "project" })).map((group) => [group.key, group.unexpected]));
  return { db, viewer, groups, unexpected };
}

test("a mark for one project holds only there, also once content has expired", async () => {
  const { db, viewer, groups, unexpected } = await twoProjects();
  await setExpected(db, viewer, { groupBy: "shape", key: "Bash git push", project: "shop", note: "By design" });
  expect(await unexpected()).toEqual({ shop: 0, blog: 1 });
  expect(await groups({})).toMatchObject([{ mark: null, markedIn: ["shop"] }]);
  expect(await groups({ project: "shop" })).toMatchObject([{ mark: { project: "shop" } }]);
  expect(await groups({ project: "blog" })).toMatchObject([{ mark: null }]);
  await expireContent(db, new Date("2030-01-01"));
  await projectPending(db);
  expect(await unexpected()).toEqual({ shop: 0, blog: 1 });
});

test("a mark that 0.2.0 stored holds in every project", async () => {
  const { db, viewer, groups, unexpected } = await twoProjects();
  const stored = { id: hash("sha256", "shape\nBash git push"), grouping: "shape", note: "", markedBy: viewer.personId };
  await db.prisma.expectedGroup.create({ data: { ...stored, markedAt: new Date() } });
  expect(await unexpected()).toEqual({ shop: 0, blog: 0 });
  expect(await groups({ project: "blog" })).toMatchObject([{ mark: { project: null } }]);
});
