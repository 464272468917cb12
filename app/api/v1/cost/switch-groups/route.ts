import { switchGroupSchema, switchGroupsQuerySchema } from "@/lib/model/api/cost";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listSwitchGroups } from "@/lib/server/reads/cost/switch-totals";

export const GET = route(
  {
    access: "read",
    summary: "Add up switches by person or by source",
    query: switchGroupsQuerySchema,
    response: pageSchema(switchGroupSchema),
  },
  ({ db, query }) => listSwitchGroups(db, query),
);
