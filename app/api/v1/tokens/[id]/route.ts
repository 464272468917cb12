import { idParamsSchema } from "@/lib/model/api/accounts";
import { route } from "@/lib/server/http";
import { revokeToken } from "@/lib/server/team/tokens/revoke-token";

export const DELETE = route(
  { access: "self", summary: "Revoke a token", params: idParamsSchema },
  ({ db, viewer, params }) => revokeToken(db, viewer, params.id),
);
