import { retentionSchema } from "@/lib/model/api/data";
import { settingEditSchema } from "@/lib/model/api/setting-edit";
import { route } from "@/lib/server/http";
import { edited } from "@/lib/server/settings/setting-edit";
import { loadRetention, saveRetention } from "@/lib/server/upkeep/retention/retention";

export const GET = route(
  { access: "read", summary: "How long content and figures are kept", response: retentionSchema },
  ({ db }) => loadRetention(db),
);

export const PUT = route(
  {
    access: "owner",
    summary: "Set how long content and figures are kept",
    body: retentionSchema,
    response: retentionSchema,
  },
  ({ db, viewer, body }) => saveRetention(db, viewer, body),
);

export const PATCH = route(
  { access: "owner", summary: "Change a retention period", body: settingEditSchema, response: retentionSchema },
  ({ db, viewer, body }) => saveRetention(db, viewer, edited(retentionSchema, body)),
);
