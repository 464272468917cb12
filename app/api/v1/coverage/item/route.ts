import { itemCoverageSchema, itemQuerySchema } from "@/lib/model/api/coverage";
import { route } from "@/lib/server/http";
import { getItemCoverage } from "@/lib/server/reads/coverage/get-item";

export const GET = route(
  {
    access: "read",
    excerpts: "hooks",
    summary: "Tell who has one rule, hook, mod, plugin or MCP server, and who worked without it",
    query: itemQuerySchema,
    response: itemCoverageSchema,
  },
  ({ db, viewer, query }) => getItemCoverage(db, viewer, query),
);
