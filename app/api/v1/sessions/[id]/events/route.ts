import { pageSchema } from "@/lib/model/api/page";
import { sessionParamsSchema } from "@/lib/model/api/sessions";
import { eventSchema, sessionListQuerySchema } from "@/lib/model/api/timeline";
import { route } from "@/lib/server/http";
import { listEvents } from "@/lib/server/reads/timeline/list-records";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "List a session's stored hook events",
    params: sessionParamsSchema,
    query: sessionListQuerySchema,
    response: pageSchema(eventSchema),
  },
  async ({ db, viewer, params, query }) => {
    await requireContent(db, viewer, params.id);
    return listEvents(db, params.id, query);
  },
);
