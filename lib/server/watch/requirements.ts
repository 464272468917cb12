import { z } from "zod";
import { type Requirement, type RequirementChange, requirementSchema } from "@/lib/model/api/coverage";
import type { Db, Queryable } from "@/lib/server/db";
import { badRequest } from "@/lib/server/http";
import { readSetting } from "@/lib/server/settings";
import { changeSetting } from "@/lib/server/settings/change-setting";
import type { Viewer } from "@/lib/server/team";

const KEY = "required";
const MAX_REQUIREMENTS = 200;

/** A rule or a command is content, which expires and gets deleted, so a requirement holds only its item's id. */
const storedSchema = z.object({ items: z.array(requirementSchema) }).default({ items: [] });
const load = (db: Queryable) => readSetting(db, KEY, storedSchema);

export const loadRequirements = async (db: Queryable): Promise<Requirement[]> => (await load(db)).items;

export const isRequiredIn = ({ project }: Requirement, where: string | null): boolean =>
  project === null || project === where;

export async function changeRequirement(db: Db, viewer: Viewer, change: RequirementChange): Promise<void> {
  const { id, project, name, required } = change;
  if (
    required &&
    project !== null &&
    !(await db.prisma.session.findFirst({ where: { project }, select: { project: true } }))
  ) {
    throw badRequest("project: no session was recorded in a project of this name");
  }
  const isSame = (other: Requirement) => other.id === id && other.project === project;
  await changeSetting(db, viewer, { key: KEY, load, detail: () => change }, ({ items }) => {
    const others = items.filter((other) => !isSame(other));
    if (!required) return { items: others };
    if (others.length >= MAX_REQUIREMENTS) throw badRequest(`At most ${MAX_REQUIREMENTS} items can be required.`);
    return { items: [...others, { id, project, name, since: items.find(isSame)?.since ?? new Date().toISOString() }] };
  });
}
