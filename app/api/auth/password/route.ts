import { passwordSignInSchema } from "@/lib/model/api/sign-in";
import { route } from "@/lib/server/http";
import { signInWithPassword } from "@/lib/server/team/sign-in/sign-in";

export const POST = route(
  { access: "public", summary: "Sign in with an email and password", body: passwordSignInSchema },
  ({ db, request, body }) => signInWithPassword(db, request, body),
);
