import { pricePreviewSchema } from "@/lib/model/api/prices";
import { settingEditSchema } from "@/lib/model/api/setting-edit";
import { priceOverridesSchema } from "@/lib/model/prices";
import { route } from "@/lib/server/http";
import { edited } from "@/lib/server/settings/setting-edit";
import { previewPriceChange } from "@/lib/server/watch/prices/settings";

export const POST = route(
  {
    access: "owner",
    summary: "Work out what a PATCH of the prices would do to recorded spend, and save nothing",
    body: settingEditSchema,
    response: pricePreviewSchema,
  },
  ({ db, body }) => previewPriceChange(db, edited(priceOverridesSchema, body)),
);
