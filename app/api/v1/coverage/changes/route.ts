import { coverageQuerySchema, settingsChangeSchema } from "@/lib/model/api/coverage";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listChanges } from "@/lib/server/reads/coverage/list-changes";

export const GET = route(
  {
    access: "read",
    excerpts: "hooks",
    summary: "List changes of settings, a removed deny rule or guard first",
    query: coverageQuerySchema,
    response: pageSchema(settingsChangeSchema),
  },
  ({ db, viewer, query }) => listChanges(db, viewer, query),
);
