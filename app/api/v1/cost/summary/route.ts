import { costSummarySchema } from "@/lib/model/api/cost";
import { filtersSchema } from "@/lib/model/api/filters";
import { route } from "@/lib/server/http";
import { getCostSummary } from "@/lib/server/reads/cost/summary";

export const GET = route(
  {
    access: "read",
    summary: "Get a period's totals, beside those of the period before",
    query: filtersSchema,
    response: costSummarySchema,
  },
  ({ db, query }) => getCostSummary(db, query, new Date()),
);
