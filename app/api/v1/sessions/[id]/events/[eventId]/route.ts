import { eventDetailSchema, eventParamsSchema } from "@/lib/model/api/events";
import { route } from "@/lib/server/http";
import { getEvent } from "@/lib/server/reads/events/get-event";
import { requireContent } from "@/lib/server/team";

export const GET = route(
  {
    access: "read",
    summary: "Get one hook event, with the hooks that were due for it and its row on the timeline",
    params: eventParamsSchema,
    response: eventDetailSchema,
  },
  async ({ db, viewer, params }) => {
    await requireContent(db, viewer, params.id);
    return getEvent(db, params.id, params.eventId);
  },
);
