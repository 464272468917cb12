import { hookRunSchema, hookRunsQuerySchema } from "@/lib/model/api/hooks";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listOrCsv } from "@/lib/server/http/list-or-csv";
import { HOOK_RUN_COLUMNS, listHookRuns } from "@/lib/server/reads/hooks/list-runs";

export const GET = route(
  {
    access: "read",
    excerpts: "hooks",
    summary: "List hook runs that blocked, failed, rewrote input or added context",
    query: hookRunsQuerySchema,
    response: pageSchema(hookRunSchema),
    produces: ["text/csv"],
  },
  (input) => listOrCsv(input, "hook-runs", HOOK_RUN_COLUMNS, listHookRuns),
);
