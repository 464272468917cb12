import { invitationSchema, linkSchema } from "@/lib/model/api/accounts";
import { invite } from "@/lib/server/auth/manage-people";
import { route } from "@/lib/server/http";

export const POST = route(
  {
    access: "owner",
    summary: "Make an invitation link, or with `reset` a link that resets a password",
    body: invitationSchema,
    response: linkSchema,
  },
  ({ db, viewer, body }) => invite(db, viewer, body),
);
