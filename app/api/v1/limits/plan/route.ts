import { filtersSchema } from "@/lib/model/api/filters";
import { planSchema } from "@/lib/model/api/limits";
import { route } from "@/lib/server/http";
import { getPlan } from "@/lib/server/reads/limits/get-plan";

export const GET = route(
  {
    access: "read",
    summary: "Tell whether you use a subscription, and where its limits go unrecorded",
    query: filtersSchema,
    response: planSchema,
  },
  ({ db, viewer, query }) => getPlan(db, viewer.personId, query, new Date()),
);
