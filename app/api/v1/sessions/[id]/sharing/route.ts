import { idParamsSchema, shareSchema, sharingSchema } from "@/lib/model/api/accounts";
import { route } from "@/lib/server/http";
import { readSharing, setSharing } from "@/lib/server/team/sharing";

export const GET = route(
  {
    access: "read",
    summary: "Whether a session is shared with the team",
    params: idParamsSchema,
    response: sharingSchema,
  },
  ({ db, viewer, params }) => readSharing(db, viewer, params.id),
);

export const PUT = route(
  {
    access: "self",
    summary: "Share a session with the team, or stop",
    params: idParamsSchema,
    body: shareSchema,
    response: sharingSchema,
  },
  ({ db, viewer, params, body }) => setSharing(db, viewer, params.id, body.shared),
);
