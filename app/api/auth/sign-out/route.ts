import { route } from "@/lib/server/http";
import { signOut } from "@/lib/server/team/sign-in/sign-in";

export const POST = route({ access: "self", summary: "End this browser's session" }, ({ db, request }) =>
  signOut(db, request),
);
