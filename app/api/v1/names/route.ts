import { knownNameSchema, namesQuerySchema } from "@/lib/model/api/names";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listKnownNames, listPeopleWithSessions } from "@/lib/server/reads/known-names";

export const GET = route(
  {
    access: "read",
    summary: "List every known project, team, person or model",
    query: namesQuerySchema,
    response: pageSchema(knownNameSchema),
  },
  async ({ db, viewer, query: { kind } }) => {
    // Only an owner may list those who have never used Claude Code.
    const isLimited = kind === "person" && viewer.role !== "owner";
    return { items: await (isLimited ? listPeopleWithSessions(db) : listKnownNames(db, kind)), nextCursor: null };
  },
);
