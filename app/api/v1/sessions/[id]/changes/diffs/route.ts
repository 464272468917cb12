import { editSchema, editsQuerySchema } from "@/lib/model/api/changes";
import { pageSchema } from "@/lib/model/api/page";
import { sessionParamsSchema } from "@/lib/model/api/sessions";
import { route } from "@/lib/server/http";
import { listEdits } from "@/lib/server/reads/changes/list-edits";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "List a session's edits in order, with their diffs",
    params: sessionParamsSchema,
    query: editsQuerySchema,
    response: pageSchema(editSchema),
  },
  async ({ db, viewer, params, query }) => {
    await requireContent(db, viewer, params.id);
    return listEdits(db, params.id, query);
  },
);
