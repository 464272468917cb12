import { seriesQuerySchema, seriesRowSchema } from "@/lib/model/api/cost";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { getSpendSeries } from "@/lib/server/reads/cost/series";

export const GET = route(
  { access: "read", summary: "Get spend over time", query: seriesQuerySchema, response: pageSchema(seriesRowSchema) },
  async ({ db, query }) => ({ items: await getSpendSeries(db, query), nextCursor: null }),
);
