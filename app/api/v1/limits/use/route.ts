import { limitUseQuerySchema, limitUseSchema } from "@/lib/model/api/limits";
import { route } from "@/lib/server/http";
import { getLimitUse } from "@/lib/server/reads/limits/get-use";

export const GET = route(
  {
    access: "read",
    summary: "Estimate what used one window of your plan",
    query: limitUseQuerySchema,
    response: limitUseSchema,
  },
  ({ db, viewer, query }) => getLimitUse(db, viewer, query),
);
