import { requestSchema, requestsQuerySchema } from "@/lib/model/api/cost-rows";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listOrCsv } from "@/lib/server/http/list-or-csv";
import { REQUEST_COLUMNS } from "@/lib/server/reads/cost/columns";
import { listRequests } from "@/lib/server/reads/cost/requests";

export const GET = route(
  {
    access: "read",
    excerpts: "cost",
    summary: "List API requests with their tokens and cost",
    query: requestsQuerySchema,
    response: pageSchema(requestSchema),
    produces: ["text/csv"],
  },
  (input) => listOrCsv(input, "requests", REQUEST_COLUMNS, (...args) => listRequests(...args, "all")),
);
