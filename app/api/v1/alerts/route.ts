import { alertSchema } from "@/lib/model/api/alerts";
import { filtersSchema } from "@/lib/model/api/filters";
import { pageQuerySchema, pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listAlerts } from "@/lib/server/watch/alerts/list";

export const GET = route(
  {
    access: "read",
    summary: "List alerts, newest first",
    query: pageQuerySchema.extend(filtersSchema.shape),
    response: pageSchema(alertSchema),
  },
  ({ db, viewer, query }) => listAlerts(db, query, viewer),
);
