import { linkCodeSchema } from "@/lib/model/api/sign-in";
import { route } from "@/lib/server/http";
import { signInWithLink } from "@/lib/server/team/sign-in/sign-in";

export const GET = route(
  { access: "public", summary: "Sign in with a one-time link, and go to the dashboard", query: linkCodeSchema },
  ({ db, request, query }) => signInWithLink(db, request, query.code),
);
