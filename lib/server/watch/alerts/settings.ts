import type { z } from "zod";
import { type AlertSettings, alertRulesSchema, webhookUrlSchema } from "@/lib/model/api/alerts";
import type { Queryable } from "@/lib/server/db";
import { readSetting } from "@/lib/server/settings";

export const ALERTS_SETTING = "alerts";

const storedSchema = alertRulesSchema
  .extend({ limitPercent: alertRulesSchema.shape.limitPercent.default(90), webhookUrl: webhookUrlSchema.nullable() })
  .prefault({ rewriteAboveUsd: 5, denialsPerBurst: 10, failedOpen: true, webhookUrl: null });
type Stored = z.infer<typeof storedSchema>;

export const loadAlertSettings = (db: Queryable): Promise<Stored> => readSetting(db, ALERTS_SETTING, storedSchema);

export const withoutSecret = ({ webhookUrl, ...rules }: Stored): AlertSettings => ({
  ...rules,
  webhookHost: webhookUrl && new URL(webhookUrl).host,
});
