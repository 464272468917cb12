import { sessionParamsSchema } from "@/lib/model/api/sessions";
import { changesQuerySchema, timelineChangesSchema } from "@/lib/model/api/timeline";
import { route } from "@/lib/server/http";
import { getChanges } from "@/lib/server/reads/timeline/get-changes";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "Bring a copy of a session's timeline up to date",
    params: sessionParamsSchema,
    query: changesQuerySchema,
    response: timelineChangesSchema,
  },
  async ({ db, viewer, params, query }) => {
    await requireContent(db, viewer, params.id);
    return getChanges(db, params.id, query.since);
  },
);
