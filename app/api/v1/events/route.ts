import { eventsPageSchema, eventsQuerySchema } from "@/lib/model/api/events";
import { route } from "@/lib/server/http";
import { listHookEvents } from "@/lib/server/reads/events/list-events";

export { postEvents as POST } from "@/lib/server/ingest/events-route";

export const GET = route(
  {
    access: "read",
    excerpts: "events",
    summary: "List the hook events of the sessions that the caller may read, newest first",
    query: eventsQuerySchema,
    response: eventsPageSchema,
  },
  ({ db, viewer, query }) => listHookEvents(db, viewer, query),
);
