import { costQuerySchema, costRowSchema } from "@/lib/model/api/cost";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listOrCsv } from "@/lib/server/http/list-or-csv";
import { COST_COLUMNS } from "@/lib/server/reads/cost/columns";
import { listCostGroups } from "@/lib/server/reads/cost/groups";

export const GET = route(
  {
    access: "read",
    excerpts: "cost",
    summary:
      "Add up spend by day, model, project, branch, pull request, team, person, billing, cause, subagent type or session",
    query: costQuerySchema,
    response: pageSchema(costRowSchema),
    produces: ["text/csv"],
  },
  (input) => listOrCsv(input, `cost-by-${input.query.groupBy}`, COST_COLUMNS, listCostGroups),
);
