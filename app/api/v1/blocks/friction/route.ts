import { pageSchema } from "@/lib/model/api/page";
import { frictionQuerySchema, frictionSchema } from "@/lib/model/api/permissions";
import { route } from "@/lib/server/http";
import { listFriction } from "@/lib/server/reads/blocks/friction";

export const GET = route(
  {
    access: "read",
    excerpts: "blocks",
    summary: "List the permission prompts that people answer most, with allow rules to copy",
    query: frictionQuerySchema,
    response: pageSchema(frictionSchema),
  },
  ({ db, viewer, query }) => listFriction(db, viewer, query),
);
