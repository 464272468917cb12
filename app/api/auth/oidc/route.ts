import { z } from "zod";
import { localPath } from "@/lib/model/api/sign-in";
import { route } from "@/lib/server/http";
import { beginOidcSignIn } from "@/lib/server/team/sign-in/sign-in";

export const POST = route(
  {
    access: "public",
    summary: "Begin an OpenID Connect sign-in",
    body: z.object({ next: z.string().max(2000).optional() }),
    response: z.object({ url: z.string() }),
  },
  ({ db, request, body }) => beginOidcSignIn(db, request, localPath(body.next)),
);
