import { hash } from "node:crypto";
import type { ExpectedMark } from "@/lib/model/api/blocks";
import type { BlockGrouping } from "@/lib/model/block";
import { NO_VALUE } from "@/lib/model/facet";
import { columns, type Db, orNull, type Queryable, type Sql, sql } from "@/lib/server/db";
import { forbidden } from "@/lib/server/http";
import { audit, type Viewer } from "@/lib/server/team";

/**
 * A group's key can be content, which expires and gets deleted, so a mark holds only this digest of it. Without a
 * project, the mark holds in all of them.
 */
export const markId = (grouping: BlockGrouping, key: string, project: string | null): string =>
  hash("sha256", `${grouping}${project === null ? "" : ` ${project}`}\n${key}`);

/** The same digest, of columns. */
export function markIdOf(grouping: BlockGrouping, key: Sql, project: Sql | null): Sql {
  const scope = project ? sql`' ' || coalesce(${project}, ${NO_VALUE})` : sql`''`;
  return sql`encode(sha256(convert_to(${grouping}::text || ${scope} || chr(10) || ${key}, 'UTF8')), 'hex')`;
}

export interface Mark {
  id: string;
  grouping: BlockGrouping;
  project: string | null;
  note: string;
  by: string | null;
  at: Date;
}

export function loadMarks(db: Queryable): Promise<Mark[]> {
  return db.query(sql`
    SELECT ${columns("expected_groups e", "id", "grouping", "project", "note", "markedAt AS at")},
      ${orNull(columns("people", "name AS by"))}
    FROM expected_groups e LEFT JOIN people ON people.id = e.marked_by`);
}

/** A mark quiets a group for the whole team, so it takes someone who can read the whole team's blocks. */
export async function setExpected(db: Db, viewer: Viewer, wanted: ExpectedMark): Promise<void> {
  if (viewer.role === "member") throw forbidden("Only a reviewer or an owner can mark blocks as expected.");
  const { groupBy, key, note } = wanted;
  const project = groupBy === "project" ? null : (wanted.project ?? null);
  const id = markId(groupBy, key, project);
  await db.transaction(async (tx) => {
    if (note === null) {
      await tx.prisma.expectedGroup.deleteMany({ where: { id } });
    } else {
      const update = { note, markedBy: viewer.personId, markedAt: new Date() };
      const create = { id, grouping: groupBy, project, ...update };
      await tx.prisma.expectedGroup.upsert({ where: { id }, create, update });
    }
    await audit(tx, viewer, "settings.changed", "expected blocks", { groupBy, project, expected: note !== null });
  });
}
