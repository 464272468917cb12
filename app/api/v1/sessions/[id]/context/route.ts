import { contextItemSchema, contextQuerySchema } from "@/lib/model/api/context";
import { pageSchema } from "@/lib/model/api/page";
import { sessionParamsSchema } from "@/lib/model/api/sessions";
import { route } from "@/lib/server/http";
import { listContextItems } from "@/lib/server/reads/context/session-context";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "List what a session's context held at its last response, and what carrying each item cost",
    params: sessionParamsSchema,
    query: contextQuerySchema,
    response: pageSchema(contextItemSchema),
  },
  async ({ db, viewer, params, query }) => {
    await requireContent(db, viewer, params.id);
    return listContextItems(db, params.id, query);
  },
);
