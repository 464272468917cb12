import { spanDetailSchema, spanParamsSchema, spanQuerySchema } from "@/lib/model/api/timeline";
import { route } from "@/lib/server/http";
import { getSpanDetail } from "@/lib/server/reads/timeline/get-span-detail";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "Get a span's content and price arithmetic",
    params: spanParamsSchema,
    query: spanQuerySchema,
    response: spanDetailSchema,
  },
  async ({ db, viewer, params, query }) => {
    await requireContent(db, viewer, params.id);
    return getSpanDetail(db, params.id, params.spanId, query.at);
  },
);
