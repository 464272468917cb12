import { switchesQuerySchema, switchSchema } from "@/lib/model/api/cost-rows";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listOrCsv } from "@/lib/server/http/list-or-csv";
import { SWITCH_COLUMNS } from "@/lib/server/reads/cost/columns";
import { listSwitches } from "@/lib/server/reads/cost/switches";

export const GET = route(
  {
    access: "read",
    excerpts: "cost",
    summary: "List model switches or resumes, with estimate and actual cost",
    query: switchesQuerySchema,
    response: pageSchema(switchSchema),
    produces: ["text/csv"],
  },
  (input) => listOrCsv(input, "switches", SWITCH_COLUMNS, listSwitches),
);
