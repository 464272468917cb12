import { createdTokenSchema, newTokenSchema, tokenSchema } from "@/lib/model/api/accounts";
import { pageQuerySchema, pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { issueToken } from "@/lib/server/team";
import { listTokens } from "@/lib/server/team/tokens/list-tokens";

export const GET = route(
  {
    access: "self",
    summary: "List the caller's tokens, or everyone's for an owner",
    query: pageQuerySchema,
    response: pageSchema(tokenSchema),
  },
  ({ db, viewer, query }) => listTokens(db, viewer, query),
);

export const POST = route(
  { access: "self", summary: "Make a token", body: newTokenSchema, response: createdTokenSchema },
  ({ db, viewer, body }) => issueToken(db, viewer, body),
);
