import { pricesSchema } from "@/lib/model/api/prices";
import { settingEditSchema } from "@/lib/model/api/setting-edit";
import { priceOverridesSchema } from "@/lib/model/prices";
import { route } from "@/lib/server/http";
import { edited } from "@/lib/server/settings/setting-edit";
import { getPrices, savePriceOverrides } from "@/lib/server/watch/prices/settings";

export const GET = route(
  { access: "read", summary: "Get the list prices and the team's own", response: pricesSchema },
  ({ db }) => getPrices(db),
);

export const PUT = route(
  {
    access: "owner",
    summary: "Replace the team's prices and model aliases, and reprice history",
    body: priceOverridesSchema,
    response: priceOverridesSchema,
  },
  ({ db, viewer, body }) => savePriceOverrides(db, viewer, body),
);

export const PATCH = route(
  {
    access: "owner",
    summary: "Add, change or remove some prices or aliases, and reprice history",
    body: settingEditSchema,
    response: priceOverridesSchema,
  },
  ({ db, viewer, body }) => savePriceOverrides(db, viewer, edited(priceOverridesSchema, body)),
);
