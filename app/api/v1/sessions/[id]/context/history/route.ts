import { contextHistoryQuerySchema, contextHistorySchema } from "@/lib/model/api/context";
import { sessionParamsSchema } from "@/lib/model/api/sessions";
import { route } from "@/lib/server/http";
import { getContextHistory } from "@/lib/server/reads/context/session-context";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "Split the context of each of a thread's requests by kind",
    params: sessionParamsSchema,
    query: contextHistoryQuerySchema,
    response: contextHistorySchema,
  },
  async ({ db, viewer, params, query }) => {
    await requireContent(db, viewer, params.id);
    return getContextHistory(db, params.id, query.thread);
  },
);
