import { pageSchema } from "@/lib/model/api/page";
import { toolCallSchema, toolCallsQuerySchema } from "@/lib/model/api/tools";
import { route } from "@/lib/server/http";
import { listToolCalls } from "@/lib/server/reads/tools/list-tool-calls";

export const GET = route(
  {
    access: "read",
    excerpts: "tools",
    summary: "List the calls behind one row of /api/v1/tools",
    query: toolCallsQuerySchema,
    response: pageSchema(toolCallSchema),
  },
  ({ db, viewer, query }) => listToolCalls(db, viewer, query),
);
