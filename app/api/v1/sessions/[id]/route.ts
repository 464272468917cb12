import { sessionDetailSchema, sessionParamsSchema } from "@/lib/model/api/sessions";
import { notFound, route } from "@/lib/server/http";
import { getSession } from "@/lib/server/reads/sessions/get-session";
import { deleteSession } from "@/lib/server/upkeep/deletion/remove-session";

export const GET = route(
  {
    access: "read",
    excerpts: "sessions",
    summary: "Get a session's figures",
    params: sessionParamsSchema,
    response: sessionDetailSchema,
  },
  async ({ db, viewer, params }) => {
    const session = await getSession(db, viewer, params.id, new Date());
    if (!session) throw notFound("There is no such session.");
    return session;
  },
);

export const DELETE = route(
  { access: "owner", summary: "Delete a session for good", params: sessionParamsSchema },
  ({ db, viewer, params }) => deleteSession(db, viewer, params.id),
);
