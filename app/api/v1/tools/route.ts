import { pageSchema } from "@/lib/model/api/page";
import { toolStatsSchema, toolsQuerySchema } from "@/lib/model/api/tools";
import { route } from "@/lib/server/http";
import { listToolStats } from "@/lib/server/reads/tools/list-tool-stats";

export const GET = route(
  {
    access: "read",
    summary: "List calls, failures and durations by tool, MCP server, skill or subagent type",
    query: toolsQuerySchema,
    response: pageSchema(toolStatsSchema),
  },
  ({ db, query }) => listToolStats(db, query),
);
