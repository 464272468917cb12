import { reviewSchema } from "@/lib/model/api/cost";
import { filtersSchema } from "@/lib/model/api/filters";
import { route } from "@/lib/server/http";
import { getCostReview } from "@/lib/server/reads/cost/review";

export const GET = route(
  {
    access: "read",
    summary: "Get a period's totals, who and what they were for beside the period before, and the advice",
    query: filtersSchema,
    response: reviewSchema,
  },
  ({ db, viewer, query }) => getCostReview(db, viewer.personId, query, new Date()),
);
