import { coverageQuerySchema, coverageSchema } from "@/lib/model/api/coverage";
import { route } from "@/lib/server/http";
import { listCoverage } from "@/lib/server/reads/coverage/list-coverage";

export const GET = route(
  {
    access: "read",
    excerpts: "hooks",
    summary: "List the team's rules, hooks, mods, plugins and MCP servers, with how many people have each",
    query: coverageQuerySchema,
    response: coverageSchema,
  },
  ({ db, viewer, query }) => listCoverage(db, viewer, query),
);
