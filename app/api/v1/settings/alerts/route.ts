import { alertSettingsChangeSchema, alertSettingsSchema } from "@/lib/model/api/alerts";
import { route } from "@/lib/server/http";
import { changeSetting } from "@/lib/server/settings/change-setting";
import { endPause } from "@/lib/server/watch/alerts/deliver";
import { ALERTS_SETTING, loadAlertSettings, withoutSecret } from "@/lib/server/watch/alerts/settings";

export const GET = route(
  { access: "owner", summary: "Get the alert rules", response: alertSettingsSchema },
  async ({ db }) => withoutSecret(await loadAlertSettings(db)),
);

export const PATCH = route(
  {
    access: "owner",
    summary: "Change the alert rules or the webhook",
    body: alertSettingsChangeSchema,
    response: alertSettingsSchema,
  },
  async ({ db, viewer, body }) => {
    const setting = { key: ALERTS_SETTING, load: loadAlertSettings, detail: withoutSecret };
    const saved = await changeSetting(db, viewer, setting, (stored) => ({ ...stored, ...body }));
    if (body.webhookUrl !== undefined) await endPause(db, new Date());
    return withoutSecret(saved);
  },
);
