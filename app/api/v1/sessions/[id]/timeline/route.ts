import { pageSchema } from "@/lib/model/api/page";
import { sessionParamsSchema } from "@/lib/model/api/sessions";
import { spanSchema } from "@/lib/model/api/span";
import { timelineQuerySchema } from "@/lib/model/api/timeline";
import { route } from "@/lib/server/http";
import { findSpans } from "@/lib/server/reads/search/find-spans";
import { listSpans } from "@/lib/server/reads/timeline/list-spans";
import { toSpan } from "@/lib/server/reads/timeline/segments";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "List a session's spans, without payloads",
    params: sessionParamsSchema,
    query: timelineQuerySchema,
    response: pageSchema(spanSchema),
  },
  async ({ db, viewer, params, query }) => {
    await requireContent(db, viewer, params.id);
    const { items, nextCursor } = await (query.q
      ? findSpans(db, params.id, query, query.q)
      : listSpans(db, params.id, query));
    return { items: items.map(({ span }) => toSpan(span)), nextCursor };
  },
);
