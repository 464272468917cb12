import { meSchema } from "@/lib/model/api/accounts";
import { route } from "@/lib/server/http";
import { findPasswordHash } from "@/lib/server/team/sign-in/passwords";

export const GET = route(
  { access: "read", summary: "Who the caller is", response: meSchema },
  async ({ db, viewer }) => ({
    ...viewer,
    hasPassword: (await findPasswordHash(db, viewer.personId)) !== null,
  }),
);
