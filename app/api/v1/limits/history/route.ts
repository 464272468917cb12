import { limitHistoryQuerySchema, pastWindowSchema } from "@/lib/model/api/limits";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listPastWindows } from "@/lib/server/reads/limits/history";

export const GET = route(
  {
    access: "read",
    summary: "List the windows of one of your plan limits, newest first",
    query: limitHistoryQuerySchema,
    response: pageSchema(pastWindowSchema),
  },
  ({ db, viewer, query }) => listPastWindows(db, viewer.personId, query),
);
