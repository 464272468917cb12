import { pageSchema } from "@/lib/model/api/page";
import { sessionParamsSchema } from "@/lib/model/api/sessions";
import { conversationEntrySchema, sessionListQuerySchema } from "@/lib/model/api/timeline";
import { route } from "@/lib/server/http";
import { listConversation } from "@/lib/server/reads/timeline/list-conversation";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "List a session's prompts and replies in full",
    params: sessionParamsSchema,
    query: sessionListQuerySchema,
    response: pageSchema(conversationEntrySchema),
  },
  async ({ db, viewer, params, query }) => {
    await requireContent(db, viewer, params.id);
    return listConversation(db, params.id, query);
  },
);
