import { retentionEffectSchema, retentionQuerySchema } from "@/lib/model/api/data";
import { route } from "@/lib/server/http";
import { previewRetention } from "@/lib/server/upkeep/retention/retention";

export const GET = route(
  {
    access: "owner",
    summary: "Count the sessions that these periods would change",
    query: retentionQuerySchema,
    response: retentionEffectSchema,
  },
  ({ db, query }) => previewRetention(db, query, new Date()),
);
