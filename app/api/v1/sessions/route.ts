import { pageSchema } from "@/lib/model/api/page";
import { sessionSchema, sessionsQuerySchema } from "@/lib/model/api/sessions";
import { route } from "@/lib/server/http";
import { listSessions } from "@/lib/server/reads/sessions/list-sessions";

export const GET = route(
  {
    access: "read",
    excerpts: "sessions",
    summary: "List sessions",
    query: sessionsQuerySchema,
    response: pageSchema(sessionSchema),
  },
  ({ db, viewer, query }) => listSessions(db, viewer, query, new Date()),
);
