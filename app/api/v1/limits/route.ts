import { limitSchema } from "@/lib/model/api/limits";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listLimits } from "@/lib/server/reads/limits/list-limits";

export const GET = route(
  { access: "read", summary: "List your plan limits as last reported", response: pageSchema(limitSchema) },
  async ({ db, viewer }) => ({ items: await listLimits(db, viewer.personId, new Date()), nextCursor: null }),
);
