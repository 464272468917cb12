import { reportQuerySchema, reportSchema } from "@/lib/model/api/cost";
import { route } from "@/lib/server/http";
import { getCostReport } from "@/lib/server/reads/cost/report";

export const GET = route(
  {
    access: "read",
    excerpts: "cost",
    summary: "Get totals, one grouping and the advice in one answer",
    query: reportQuerySchema,
    response: reportSchema,
  },
  ({ db, viewer, query }) => getCostReport(db, viewer, query, new Date()),
);
