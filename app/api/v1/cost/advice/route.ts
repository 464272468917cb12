import { adviceSchema } from "@/lib/model/api/cost";
import { filtersSchema } from "@/lib/model/api/filters";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { getAdviceFor } from "@/lib/server/reads/cost/advice";

export const GET = route(
  {
    access: "read",
    summary: "Work out what other habits and settings would have cost",
    query: filtersSchema,
    response: pageSchema(adviceSchema),
  },
  async ({ db, viewer, query }) => ({
    items: await getAdviceFor(db, viewer.personId, query, new Date()),
    nextCursor: null,
  }),
);
