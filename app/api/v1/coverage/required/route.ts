import { requirementChangeSchema } from "@/lib/model/api/coverage";
import { route } from "@/lib/server/http";
import { changeRequirement } from "@/lib/server/watch/requirements";

export const PUT = route(
  { access: "owner", summary: "Mark an item as required, or take the mark off", body: requirementChangeSchema },
  ({ db, viewer, body }) => changeRequirement(db, viewer, body),
);
