import { changePasswordSchema } from "@/lib/model/api/sign-in";
import { route } from "@/lib/server/http";
import { changePassword } from "@/lib/server/team/sign-in/passwords";

export const PUT = route(
  {
    access: "self",
    summary: "Set the caller's password, and sign their other browsers out",
    body: changePasswordSchema,
  },
  ({ db, request, viewer, body }) => changePassword(db, request, viewer, body),
);
