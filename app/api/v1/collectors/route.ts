import { collectorSchema } from "@/lib/model/api/collector";
import { pageQuerySchema, pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listCollectors } from "@/lib/server/team/collectors/list-collectors";

export const GET = route(
  {
    access: "read",
    summary: "List collectors; a member sees their own",
    query: pageQuerySchema,
    response: pageSchema(collectorSchema),
  },
  ({ db, viewer, query }) => listCollectors(db, viewer, query),
);
