import { pricesSchema } from "@/lib/model/api/prices";
import { priceOverridesSchema } from "@/lib/model/prices";
import { route } from "@/lib/server/http";
import { settingRoutes } from "@/lib/server/settings/setting-routes";
import { getPrices, listPriceWarnings, savePriceOverrides } from "@/lib/server/watch/prices/settings";

export const GET = route(
  { access: "read", summary: "Get the list prices and the team's own", response: pricesSchema },
  ({ db }) => getPrices(db),
);

export const { PUT, PATCH } = settingRoutes(
  priceOverridesSchema,
  savePriceOverrides,
  {
    PUT: "Replace the team's prices, discounts and model aliases, and reprice history",
    PATCH: "Add, change or remove some prices, discounts or aliases, and reprice history",
  },
  listPriceWarnings,
);
