import { pageQuerySchema, pageSchema } from "@/lib/model/api/page";
import { rawRecordSchema, spanParamsSchema, spanQuerySchema } from "@/lib/model/api/timeline";
import { route } from "@/lib/server/http";
import { listSpanRecords } from "@/lib/server/reads/timeline/list-records";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "List the raw records behind a span",
    params: spanParamsSchema,
    query: pageQuerySchema.extend(spanQuerySchema.shape),
    response: pageSchema(rawRecordSchema),
  },
  async ({ db, viewer, params, query }) => {
    await requireContent(db, viewer, params.id);
    return listSpanRecords(db, params.id, params.spanId, query);
  },
);
