import { z } from "zod";
import { type AlertSettings, alertRulesSchema, webhookUrlSchema } from "@/lib/model/api/alerts";
import type { Queryable } from "@/lib/server/db";
import { readSetting } from "@/lib/server/settings";

export const ALERTS_SETTING = "alerts";

const DEFAULTS = {
  rewriteAboveUsd: 5,
  denialsPerBurst: 10,
  failedOpen: true,
  limitPercent: 90,
  workaround: true,
  bypass: true,
  webhookUrl: null,
};

/** Settings that an earlier version stored lack the later rules. */
const storedSchema = z
  .preprocess(
    (stored: object) => ({ ...DEFAULTS, ...stored }),
    alertRulesSchema.extend({ webhookUrl: webhookUrlSchema.nullable() }),
  )
  .default(DEFAULTS);
type Stored = z.infer<typeof storedSchema>;

export const loadAlertSettings = (db: Queryable): Promise<Stored> => readSetting(db, ALERTS_SETTING, storedSchema);

export const withoutSecret = ({ webhookUrl, ...rules }: Stored): AlertSettings => ({
  ...rules,
  webhookHost: webhookUrl && new URL(webhookUrl).host,
});
