import { matrixCellSchema } from "@/lib/model/api/cost";
import { filtersSchema } from "@/lib/model/api/filters";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { getSwitchMatrix } from "@/lib/server/reads/cost/switch-totals";

export const GET = route(
  {
    access: "read",
    summary: "Add up switches by the model left and the model taken",
    query: filtersSchema,
    response: pageSchema(matrixCellSchema),
  },
  async ({ db, query }) => ({ items: await getSwitchMatrix(db, query), nextCursor: null }),
);
