import { contextCostsSchema } from "@/lib/model/api/context";
import { filtersSchema } from "@/lib/model/api/filters";
import { route } from "@/lib/server/http";
import { getContextCosts } from "@/lib/server/reads/context/costs";

export const GET = route(
  {
    access: "read",
    excerpts: "cost",
    summary: "Add up what carrying the context cost, by kind, tool, MCP server, skill, instruction file and hook",
    query: filtersSchema,
    response: contextCostsSchema,
  },
  ({ db, viewer, query }) => getContextCosts(db, viewer, query),
);
