import { filtersSchema } from "@/lib/model/api/filters";
import { hooksSchema } from "@/lib/model/api/hooks";
import { route } from "@/lib/server/http";
import { getHookHealth } from "@/lib/server/reads/hooks/hook-health";

export const GET = route(
  {
    access: "read",
    excerpts: "hooks",
    summary: "List the user's own hooks with their health",
    query: filtersSchema,
    response: hooksSchema,
  },
  ({ db, viewer, query }) => getHookHealth(db, viewer, query),
);
