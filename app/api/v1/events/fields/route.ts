import { fieldsPageSchema, fieldsQuerySchema } from "@/lib/model/api/events";
import { route } from "@/lib/server/http";
import { listFields } from "@/lib/server/reads/events/list-fields";

export const GET = route(
  {
    access: "read",
    excerpts: "events",
    summary: "Count the fields of hook events by client version. A page covers up to 1,000 events, newest first.",
    query: fieldsQuerySchema,
    response: fieldsPageSchema,
  },
  ({ db, viewer, query }) => listFields(db, viewer, query),
);
