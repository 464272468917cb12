import { changesSchema } from "@/lib/model/api/changes";
import { sessionParamsSchema } from "@/lib/model/api/sessions";
import { route } from "@/lib/server/http";
import { getSessionChanges } from "@/lib/server/reads/changes/get-session-changes";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "Get the files that a session changed, its commits and its pull requests",
    params: sessionParamsSchema,
    response: changesSchema,
  },
  async ({ db, viewer, params }) => {
    await requireContent(db, viewer, params.id);
    return getSessionChanges(db, params.id);
  },
);
