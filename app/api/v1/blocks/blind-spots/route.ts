import { blindSpotsSchema } from "@/lib/model/api/blocks";
import { filtersSchema } from "@/lib/model/api/filters";
import { route } from "@/lib/server/http";
import { getBlindSpots } from "@/lib/server/reads/blocks/blind-spots";

export const GET = route(
  {
    access: "read",
    summary: "Count what the list of blocks cannot see",
    query: filtersSchema,
    response: blindSpotsSchema,
  },
  ({ db, query }) => getBlindSpots(db, query, new Date()),
);
