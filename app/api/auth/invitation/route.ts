import { acceptInvitationSchema } from "@/lib/model/api/sign-in";
import { route } from "@/lib/server/http";
import { acceptInvitation } from "@/lib/server/team/sign-in/passwords";

export const POST = route(
  { access: "public", summary: "Accept an invitation: set a password and sign in", body: acceptInvitationSchema },
  ({ db, request, body }) => acceptInvitation(db, request, body),
);
