import { limitHitSchema } from "@/lib/model/api/limits";
import { pageQuerySchema, pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listLimitHits } from "@/lib/server/reads/limits/history";

export const GET = route(
  {
    access: "read",
    summary: "List the times that you hit a plan limit, newest first",
    query: pageQuerySchema,
    response: pageSchema(limitHitSchema),
  },
  ({ db, viewer, query }) => listLimitHits(db, viewer.personId, query),
);
