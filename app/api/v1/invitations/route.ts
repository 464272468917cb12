import { invitationSchema, linkSchema } from "@/lib/model/api/accounts";
import { route } from "@/lib/server/http";
import { invite } from "@/lib/server/team/people/manage-people";

export const POST = route(
  {
    access: "owner",
    summary: "Make an invitation link, or with `reset` a link that resets a password",
    body: invitationSchema,
    response: linkSchema,
  },
  ({ db, viewer, body }) => invite(db, viewer, body),
);
