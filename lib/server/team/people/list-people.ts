import { z } from "zod";
import type { PersonRow } from "@/lib/model/api/accounts";
import type { Page, PageQuery } from "@/lib/model/api/page";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { loadTeamsOf } from "../teams/current-teams";
import { LOCAL_OWNER_ID } from "./local-owner";
import { CREDENTIAL_IDS, hasJoined } from "./people";

export async function listPeople(db: Queryable, { limit, cursor }: PageQuery): Promise<Page<PersonRow>> {
  const found = await db.prisma.person.findMany({
    where: { email: { gt: decodeCursor(cursor, z.string()) ?? "" } },
    include: { ...CREDENTIAL_IDS, links: { where: { kind: "invitation", expiresAt: { gt: new Date() } } } },
    orderBy: { email: "asc" },
    take: limit + 1,
  });
  const teamsOf = await loadTeamsOf(
    db,
    found.map(({ id }) => id),
  );
  const people = found.map((person): PersonRow => {
    const { id, email, name, role, suspendedAt, links } = person;
    const state = suspendedAt ? "suspended" : hasJoined(person) ? "active" : links.length > 0 ? "invited" : "added";
    return {
      id,
      email,
      name,
      role: role as PersonRow["role"],
      state,
      holdsServer: id === LOCAL_OWNER_ID,
      ...teamsOf(id),
    };
  });
  return toPage(people, limit, (person) => person.email);
}
