import { route } from "@/lib/server/http";
import { finishOidcSignIn } from "@/lib/server/team/sign-in/sign-in";

export const GET = route(
  { access: "public", summary: "Where the OpenID Connect provider sends people back" },
  ({ db, request }) => finishOidcSignIn(db, request),
);
